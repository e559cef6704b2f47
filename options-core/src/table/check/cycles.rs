//! Rules that lead back to where they start, and rules that contradict `depends_on`.

use super::message::Message;
use super::with_capacity;
use crate::table::order::{self, Edge, FieldFilter, Node};
use crate::table::{Assignment, FieldPath, Rule, Scope, Table, Uses};

/// Which rules are the edges.
#[derive(Clone, Copy)]
enum Graph<'a> {
    /// Those that set these fields, which conditions ask about.
    Implications(&'a FieldFilter),
    Dependencies,
}

impl Graph<'_> {
    const fn may_lead_to(self, path: FieldPath) -> bool {
        match self {
            Self::Implications(asked) => asked.may_contain(path),
            Self::Dependencies => true,
        }
    }
}

#[track_caller]
pub const fn cycles(root: &Table) {
    let mut asked = FieldFilter::NONE;
    note_conditions(root, &mut asked);
    let graph = Graph::Implications(&asked);
    with_capacity!(room_for(root, graph), find(root, graph)).fail_if_any();
}

const fn note_conditions(table: &Table, asked: &mut FieldFilter) {
    let (mut rules, mut groups) = (table.rules, table.groups());
    while let [rule, rest @ ..] = rules {
        match *rule {
            Rule::Implies(trigger, _) => asked.insert(trigger),
            Rule::Preset(mut conditions, _) => {
                while let [(trigger, _), others @ ..] = conditions {
                    asked.insert(trigger);
                    conditions = others;
                }
            }
            _ => {}
        }
        rules = rest;
    }
    while let [group, rest @ ..] = groups {
        note_conditions(group.table, asked);
        groups = rest;
    }
}

#[track_caller]
pub const fn dependency_cycles(root: &Table) {
    with_capacity!(room_for(root, Graph::Dependencies), find(root, Graph::Dependencies)).fail_if_any();
}

/// The options that one rule turns on, and those that it turns off.
#[track_caller]
pub const fn features_agree(root: &Table, on: &[FieldPath], off: &[FieldPath]) {
    if root.uses().has_any(Uses::FEATURES) {
        with_capacity!(room_for(root, Graph::Dependencies), find_contradiction(root, on, off)).fail_if_any();
    }
}

const fn room_for(root: &Table, graph: Graph<'_>) -> usize {
    let (options, edges) = (root.total() as usize, collect(Scope::root(root), graph, &mut [], 0));
    if options > edges { options } else { edges }
}

const fn find<const N: usize>(root: &Table, graph: Graph<'_>) -> Message {
    let (mut edges, mut nodes, mut message) = ([Edge::new(0, 0); N], [Node::NEW; N], Message::new());
    let count = collect(Scope::root(root), graph, &mut edges, 0);
    if let Err(first) = order::rank(edges.split_at_mut(count).0, &mut nodes) {
        let verb = if let Graph::Dependencies = graph { " is needed by `" } else { " is set by `" };
        message.push(&["these rules form a cycle: `", Message::path(root, first).as_str(), "`"]);
        let mut option = first;
        loop {
            let link = if option == first { "" } else { ", which" };
            option = nodes[option as usize].cause;
            message.push(&[link, verb, Message::path(root, option).as_str(), "`"]);
            if option == first {
                break;
            }
        }
        message.push(&["; remove one"]);
    }
    message
}

const fn find_contradiction<const N: usize>(root: &Table, mut on: &[FieldPath], mut off: &[FieldPath]) -> Message {
    let (scope, mut edges, mut message) = (Scope::root(root), [Edge::new(0, 0); N], Message::new());
    let count = collect(scope, Graph::Dependencies, &mut edges, 0);
    // By id, an option that the rule turns on and that needs this one.
    let mut needed_by = [None; N];
    while let [path, rest @ ..] = on {
        if let Some(option) = scope.follow(path) {
            needed_by[option.id() as usize] = Some(option.id());
        }
        on = rest;
    }
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        // A feature is usually declared after those that it depends on.
        let mut index = count;
        while index > 0 {
            index -= 1;
            let (from, to) = (edges[index].from as usize, edges[index].to as usize);
            if needed_by[from].is_some() && needed_by[to].is_none() {
                (needed_by[to], has_grown) = (needed_by[from], true);
            }
        }
    }
    while let [path, rest @ ..] = off {
        if let Some(option) = scope.follow(path)
            && let Some(needy) = needed_by[option.id() as usize]
        {
            let (on, off) = (Message::path(root, needy), Message::path(root, option.id()));
            message.report(&[
                "this turns `",
                on.as_str(),
                "` on and `",
                off.as_str(),
                "` off, which it depends on; change one",
            ]);
        }
        off = rest;
    }
    message
}

/// Stores the edges from `count` on, and returns the new count. With no room at all, it only counts.
const fn collect(scope: Scope<'_>, graph: Graph<'_>, edges: &mut [Edge], mut count: usize) -> usize {
    let mut rules = scope.table.rules;
    while let [rule, rest @ ..] = rules {
        match (graph, rule) {
            (Graph::Implications(_), &Rule::Preset(mut conditions, settings)) => {
                while let [(trigger, _), others @ ..] = conditions {
                    count = connect(scope, graph, trigger, settings, edges, count);
                    conditions = others;
                }
            }
            (Graph::Implications(_), Rule::Implies(trigger, settings)) => {
                count = connect(scope, graph, trigger, settings, edges, count)
            }
            (Graph::Dependencies, Rule::Depends(option, other)) => {
                count = connect(scope, graph, option, &[(other, 0)], edges, count)
            }
            _ => {}
        }
        rules = rest;
    }
    let mut groups = scope.table.groups();
    while let [group, rest @ ..] = groups {
        count = collect(scope.enter(group), graph, edges, count);
        groups = rest;
    }
    count
}

const fn connect(
    scope: Scope<'_>,
    graph: Graph<'_>,
    from: &[u64],
    mut targets: &[Assignment],
    edges: &mut [Edge],
    mut count: usize,
) -> usize {
    if edges.is_empty() {
        return count + targets.len();
    }
    let Some(from) = scope.follow(from) else { return count };
    while let [(target, _), rest @ ..] = targets {
        if graph.may_lead_to(target)
            && let Some(to) = scope.follow(target)
        {
            edges[count] = Edge::new(from.id(), to.id());
            count += 1;
        }
        targets = rest;
    }
    count
}
