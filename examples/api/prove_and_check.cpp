// Proves each goal of a file, then checks its certificate against the source as a referee would.
#include <iostream>
#include <warrant.hpp>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: prove_and_check FILE\n";
    return 2;
  }
  try {
    warrant::api::Problem problem(argv[1]);
    for (const warrant::api::Answer& answer : problem.prove(problem.goals(), {.seconds = 60})) {
      std::cout << answer.text;
      if (answer.certificate.empty()) continue;
      const warrant::api::Checked checked = warrant::api::check(argv[1], answer.certificate);
      std::cout << (checked.accepted ? "accepted: " : "rejected: ") << checked.text << '\n';
      if (!checked.accepted) return 1;
    }
  } catch (const warrant::api::Error& error) {
    std::cerr << error.what();
    return 2;
  }
}
