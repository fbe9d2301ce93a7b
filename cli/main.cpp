#include <cstdio>

#include "cli/application.hpp"
#include "prover/context.hpp"
#include "subcommand_list.hpp"

int main(int argc, char** argv) {
  using namespace warrant::cli;
  const Subcommand program{"warrant", "Proves or refutes goals about agent programs, contracts, institutions and PDL."};
  try {
    return run_application(program, subcommand_list(), {argv, static_cast<std::size_t>(argc)});
  } catch (const warrant::Stopped&) {
    std::fputs("error: interrupted\n", stderr);
    return exit_unknown;
  }
}
