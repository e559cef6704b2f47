//! Presets and `implies` that lead back to where they start.

use super::message::Message;
use super::with_capacity;
use crate::table::order::{self, Edge, Node};
use crate::table::{Rule, Scope, Table};

#[track_caller]
pub const fn cycles(root: &Table) {
    let (options, edges) = (root.total() as usize, collect(Scope::root(root), &mut [], 0));
    with_capacity!(if options > edges { options } else { edges }, find(root)).fail_if_any();
}

const fn find<const N: usize>(root: &Table) -> Message {
    let (mut edges, mut nodes, mut message) = ([Edge::new(0, 0); N], [Node::NEW; N], Message::new());
    let count = collect(Scope::root(root), &mut edges, 0);
    if let Err(first) = order::rank(edges.split_at_mut(count).0, &mut nodes) {
        message.push(&["these rules form a cycle: `", Message::path(root, first).as_str(), "`"]);
        let mut option = first;
        loop {
            let link = if option == first { " is set by `" } else { ", which is set by `" };
            option = nodes[option as usize].cause;
            message.push(&[link, Message::path(root, option).as_str(), "`"]);
            if option == first {
                break;
            }
        }
        message.push(&["; remove one"]);
    }
    message
}

/// Stores the edges from `count` on, and returns the new count. With no room at all, it only counts.
const fn collect(scope: Scope<'_>, edges: &mut [Edge], mut count: usize) -> usize {
    let mut rules = scope.table.rules;
    while let [rule, rest @ ..] = rules {
        if let Rule::Preset((trigger, _), settings) | Rule::Implies(trigger, settings) = *rule {
            if edges.is_empty() {
                count += settings.len();
            } else if let Some(from) = scope.follow(trigger) {
                let mut settings = settings;
                while let [(target, _), rest @ ..] = settings {
                    if let Some(to) = scope.follow(target) {
                        edges[count] = Edge::new(from.id, to.id);
                        count += 1;
                    }
                    settings = rest;
                }
            }
        }
        rules = rest;
    }
    let mut groups = scope.table.groups();
    while let [group, rest @ ..] = groups {
        count = collect(scope.enter(group), edges, count);
        groups = rest;
    }
    count
}
