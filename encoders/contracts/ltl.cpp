// A contract as a formula of LTL, in NuSMV's syntax (Fenech, section 7.2).
//
// The thesis translates clause by clause, and only stars of one step. Here each piece is a formula, which says that
// neither it nor any piece that it leads to is violated: `safe(p) = !violates & (when -> X safe(q)) & ...`. A piece
// that renews itself is a release. A longer cycle may count steps, as `[(1 . 1)*]` does, which LTL cannot.
#include <fmt/core.h>

#include <utility>

#include "encoders/contracts/exports.hpp"
#include "encoders/contracts/pieces.hpp"

namespace warrant::contracts {
namespace {

class LtlWriter {
 public:
  explicit LtlWriter(const Contract& contract)
      : contract_(contract),
        pieces_(contract, contract.statements, false),
        names_(identifiers(
            contract, {"abs",     "array",    "bool",    "boolean", "case",   "count",  "esac",    "extend", "false",
                       "floor",   "in",       "init",    "integer", "max",    "min",    "mod",     "next",   "of",
                       "process", "real",     "resize",  "self",    "signed", "sizeof", "swconst", "toint",  "true",
                       "union",   "unsigned", "uwconst", "word",    "word1",  "xnor",   "xor"})),
        open_(pieces_.all.size()) {}

  std::string run() {
    for (ActionId action = 0; action < names_.size(); ++action) {
      if (names_[action] != contract_.actions[action]) {
        out_ += fmt::format("-- {} is {}\n", names_[action], printable(contract_.actions[action]));
      }
    }
    const char* separator = "  ";
    for (std::size_t piece = 0; piece < pieces_.all.size(); ++piece) {
      if (!pieces_.all[piece].initial) continue;
      out_ += std::exchange(separator, "& ");
      write_safe(piece);
      out_ += '\n';
    }
    for (const Exclusion& exclusion : contract_.exclusions) {
      for (std::size_t side = 1; side < exclusion.sides.size(); ++side) {
        out_ += std::exchange(separator, "& ");
        write_exclusion(exclusion, side);
      }
    }
    return *separator == '&' ? out_ : out_ + "TRUE\n";
  }

 private:
  void check_size(const Span& span) const {
    if (out_.size() > (std::size_t{16} << 20U)) throw InputError(span, "the formula is larger than the limit of 16 MB");
  }

  // A side excludes those before it.
  void write_exclusion(const Exclusion& exclusion, std::size_t side) {
    const auto any_of = [&](std::size_t first, std::size_t last) {
      std::vector<Signal> actions;
      for (; first < last; ++first) {
        for (const ActionId action : exclusion.sides[first]) actions.push_back(circuit().is(action));
      }
      return circuit().any(actions);
    };
    out_ += "G ";
    write(~circuit().all({any_of(0, side), any_of(side, side + 1)}), exclusion.span);
    out_ += '\n';
  }

  void write(Signal signal, const Span& span) {
    check_size(span);
    if (signal.node() == 0) {
      out_ += signal == top ? "TRUE" : "FALSE";
    } else if (circuit().is_atom(signal.node())) {
      out_ += (signal.negated() ? "!" : "") + names_[circuit().variable(signal.node())];
    } else {
      const char* separator = "(";
      for (const Signal operand : circuit().operands(signal.node())) {
        out_ += std::exchange(separator, signal.negated() ? " | " : " & ");
        write(operand.negated_if(signal.negated()), span);
      }
      out_ += ')';
    }
  }

  void write_safe(std::size_t index) {
    const Piece& piece = pieces_.all[index];
    const Span& span = contract_.clauses[piece.origin].span;
    if (open_[index]) {
      throw InputError(span, "this clause repeats a pattern of several steps, which has no translation to LTL here",
                       "`--to smv` and `--to dot` hold any contract");
    }
    check_size(span);
    open_[index] = true;
    Signal renewed = bottom;
    std::size_t parts = piece.violates == bottom ? 0 : 1;
    for (const auto& [target, when] : piece.next) {
      if (target == index) renewed = when;
      parts += target == index ? 0 : 1;
    }
    if (renewed == top) out_ += "G ";
    const bool release = renewed != top && renewed != bottom;
    if (release) {
      out_ += '(';
      write(~renewed, span);
      out_ += " V ";
    }
    write_step(index, parts, span);
    if (release) out_ += ')';
    open_[index] = false;
  }

  void write_step(std::size_t index, std::size_t parts, const Span& span) {
    const Piece& piece = pieces_.all[index];
    if (parts == 0) out_ += "TRUE";
    const char* separator = parts > 1 ? "(" : "";
    if (piece.violates != bottom) {
      out_ += std::exchange(separator, " & ");
      write(~piece.violates, span);
    }
    for (const auto& [target, when] : piece.next) {
      if (target == index) continue;
      out_ += std::exchange(separator, " & ");
      if (when != top) {
        out_ += '(';
        write(when, span);
        out_ += " -> ";
      }
      out_ += "X ";
      write_safe(target);
      if (when != top) out_ += ')';
    }
    if (parts > 1) out_ += ')';
  }

  Circuit& circuit() { return pieces_.residuals.circuit; }

  const Contract& contract_;
  Pieces pieces_;
  std::vector<std::string> names_;
  std::vector<bool> open_;
  std::string out_;
};

}  // namespace

std::string to_ltl(const Contract& contract) {
  return LtlWriter(contract).run();
}

}  // namespace warrant::contracts
