// cvc5: Barbosa and others, "cvc5: A Versatile and Industrial-Strength SMT Solver", TACAS 2022.
//
// A cvc5 solver and its terms must stay on the thread that made them, so each of ours has a thread. cvc5 cannot be
// interrupted either, so it checks in short rounds, within one scope so that it keeps what it has learnt.
#include <cvc5/cvc5.h>

#include <condition_variable>
#include <future>
#include <thread>
#include <unordered_set>
#include <utility>

#include "prover/solvers/backends.hpp"
#include "prover/tuning.hpp"

namespace warrant {
namespace {

struct Cvc5Query {
  Cnf clauses;  // those added since the last query
  std::optional<std::vector<Literal>> constraint;
  std::vector<Literal> assumptions;
  Budget budget;
};

struct Cvc5Reply {
  Answer answer = Answer::unknown;
  std::vector<bool> model;
  std::unordered_set<Literal> core;
  std::uint64_t rounds = 0;
};

class Cvc5Session {
 public:
  Cvc5Session() {
    solver_.setOption("incremental", "true");
    solver_.setOption("produce-models", "true");
    solver_.setOption("produce-unsat-cores", "true");
    solver_.setOption("simplification", "none");
    solver_.setLogic("QF_UF");
  }

  Cvc5Reply answer(const Cvc5Query& query) {
    if (!assert_clauses(query)) return {};
    solver_.push();
    if (query.constraint) solver_.assertFormula(disjunction(*query.constraint));
    for (const Literal literal : query.assumptions) solver_.assertFormula(term(literal));
    Cvc5Reply reply = check(query.budget);
    if (reply.answer == Answer::sat) {
      for (const cvc5::Term& variable : variables_) {
        reply.model.push_back(!variable.isNull() && solver_.getValue(variable).getBooleanValue());
      }
    } else if (reply.answer == Answer::unsat && !query.assumptions.empty()) {
      const std::vector<cvc5::Term> members = solver_.getUnsatCore();
      const std::unordered_set<cvc5::Term> core(members.begin(), members.end());
      for (const Literal literal : query.assumptions) {
        if (core.contains(term(literal))) reply.core.insert(literal);
      }
    }
    solver_.pop();
    return reply;
  }

 private:
  // False if it was stopped. The remaining clauses then wait for the next query.
  bool assert_clauses(const Cvc5Query& query) {
    for (ClauseId id = 0; id < query.clauses.size(); ++id) waiting_.add(query.clauses[id]);
    for (; asserted_ < waiting_.size(); ++asserted_) {
      if (query.budget.stop.stop_requested()) return false;
      solver_.assertFormula(disjunction(waiting_[asserted_]));
    }
    waiting_ = {};
    asserted_ = 0;
    return true;
  }

  Cvc5Reply check(const Budget& budget) {
    // A round must at least have the resources to take in the assertions.
    solver_.setOption("reproducible-resource-limit", std::to_string(20'000 + 40 * literals_));
    Cvc5Reply reply;
    while (reply.answer == Answer::unknown && !budget.stop.stop_requested()) {
      const cvc5::Result result = solver_.checkSat();
      if (result.isSat()) reply.answer = Answer::sat;
      if (result.isUnsat()) reply.answer = Answer::unsat;
      const auto spent = static_cast<std::int64_t>(++reply.rounds) * tuning::queries::cvc5_conflicts_per_round;
      if (budget.conflicts >= 0 && spent >= budget.conflicts) break;
    }
    return reply;
  }

  cvc5::Term term(Literal literal) {
    const auto index = static_cast<std::size_t>(std::abs(literal));
    if (index >= variables_.size()) variables_.resize(index + 1);
    if (variables_[index].isNull()) variables_[index] = solver_.mkConst(solver_.getBooleanSort());
    return literal > 0 ? variables_[index] : variables_[index].notTerm();
  }

  cvc5::Term disjunction(std::span<const Literal> clause) {
    if (clause.size() < 2) return clause.empty() ? solver_.mkFalse() : term(clause[0]);
    literals_ += clause.size();
    std::vector<cvc5::Term> members;
    for (const Literal literal : clause) members.push_back(term(literal));
    return solver_.mkTerm(cvc5::Kind::OR, members);
  }

  cvc5::Solver solver_;
  std::vector<cvc5::Term> variables_;
  Cnf waiting_;
  ClauseId asserted_ = 0;  // how many of the waiting clauses cvc5 has
  std::uint64_t literals_ = 0;
};

class Cvc5Solver final : public Solver {
 public:
  void add(std::span<const Literal> clause) override {
    query_.clauses.add(clause);
    literals_ += clause.size();
  }
  void constrain(std::span<const Literal> clause) override { query_.constraint.emplace(clause.begin(), clause.end()); }
  void prefer(Literal /*literal*/) override {}

  Answer solve(std::span<const Literal> assumptions, const Budget& budget) override {
    query_.assumptions.assign(assumptions.begin(), assumptions.end());
    query_.budget = budget;
    Job job([query = std::exchange(query_, {})](std::optional<Cvc5Session>& session) {
      if (!session) session.emplace();
      return session->answer(query);
    });
    std::future<Cvc5Reply> reply = job.get_future();
    {
      const std::scoped_lock lock(mutex_);
      job_ = std::move(job);
    }
    posted_.notify_one();
    reply_ = reply.get();
    work_ += 500 + literals_ / 2 + (reply_.rounds > 1 || reply_.answer == Answer::unknown ? reply_.rounds * 20'000 : 0);
    return reply_.answer;
  }
  bool holds(Literal literal) override {
    const auto variable = static_cast<std::size_t>(std::abs(literal));
    return (variable < reply_.model.size() && reply_.model[variable]) == (literal > 0);
  }
  bool failed(Literal assumption) override { return reply_.core.contains(assumption); }
  [[nodiscard]] std::uint64_t work() const override { return 3000 + work_ + literals_ * 5; }

 private:
  using Job = std::packaged_task<Cvc5Reply(std::optional<Cvc5Session>&)>;

  void serve(const std::stop_token& end) {
    std::optional<Cvc5Session> session;
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, end, [this] { return job_.valid(); })) std::exchange(job_, {})(session);
  }

  Cvc5Query query_;
  Cvc5Reply reply_;
  std::uint64_t literals_ = 0;
  std::uint64_t work_ = 0;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  Job job_;
  std::jthread thread_{[this](const std::stop_token& end) { serve(end); }};
};

}  // namespace

std::unique_ptr<Solver> make_cvc5() {
  return std::make_unique<Cvc5Solver>();
}

}  // namespace warrant
