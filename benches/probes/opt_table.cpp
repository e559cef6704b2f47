// What `lines.rs` does, with the table of clang's driver.
//
// `ParseArgs` only splits a line into options. It converts no value, looks up no warning's name and applies no level,
// and it borrows its text. We do all of those, and own ours.

#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <clang/Driver/Options.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/StringSaver.h>

#include "probe.h"

namespace options = clang::driver::options;
using Line = std::vector<const char *>;

static llvm::opt::InputArgList parse(const Line &line, unsigned &missing) {
    unsigned index;
    llvm::opt::Visibility visibility(options::ClangOption);
    return clang::driver::getDriverOptTable().ParseArgs(line, index, missing, visibility);
}

static std::string outcome(const Line &line) {
    unsigned missing;
    auto args = parse(line, missing);
    if (missing > 0) {
        return "a value is missing";
    }
    if (auto *unknown = args.getLastArg(options::OPT_UNKNOWN)) {
        return "unknown option " + unknown->getAsString(args);
    }
    std::string files = "ok ";
    for (const auto &file : args.getAllArgValues(options::OPT_INPUT)) {
        files += file + ";";
    }
    return files;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        std::cerr << "usage: opt_table parse|outcomes COUNT FILE\n";
        return 2;
    }
    llvm::BumpPtrAllocator words;
    std::vector<Line> lines;
    std::ifstream file(argv[3]);
    for (std::string text; std::getline(file, text);) {
        Line &line = lines.emplace_back();
        std::istringstream stream(text + '\t');
        for (std::string word; std::getline(stream, word, '\t');) {
            line.push_back(llvm::StringSaver(words).save(word).data());
        }
    }

    if (std::string(argv[1]) == "outcomes") {
        for (const Line &line : lines) {
            std::cerr << outcome(line) << '\n';
        }
        return 0;
    }
    repeat(argv[2], [&] {
        for (const Line &line : lines) {
            unsigned missing;
            black_box(parse(line, missing));
        }
    });
}
