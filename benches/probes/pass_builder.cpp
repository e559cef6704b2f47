// Parses the pipeline in a file with LLVM, which constructs the passes too. Making the `PassBuilder` is not counted.

#include <fstream>
#include <string>

#include <llvm/Passes/PassBuilder.h>

#include "probe.h"

int main(int argc, char **argv) {
    if (argc != 4) {
        std::cerr << "usage: pass_builder first|warm COUNT FILE\n";
        return 2;
    }
    std::string text;
    std::getline(std::ifstream(argv[3]), text);

    llvm::PassBuilder builder;
    llvm::ExitOnError exit_on_error;
    auto parse = [&] {
        llvm::ModulePassManager passes;
        exit_on_error(builder.parsePassPipeline(passes, text));
        return passes;
    };
    if (std::string(argv[1]) == "warm") {
        for (int round = 0; round < 3; ++round) {
            parse();
        }
    }
    repeat(argv[2], parse);
}
