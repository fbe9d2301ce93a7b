#include <catch2/catch.hpp>

#include "api/prove.hpp"
#include "interpreters/language.hpp"
#include "logic/limits.hpp"
#include "tests/support/process.hpp"

namespace warrant::fievel {
namespace {

using Catch::Contains;

const std::string library = R"(basic-types: days subtype-of INT; staff subtype-of AID;
base-events: message borrow(book:OID, term:days); action bring(book:OID); event fire;
institution library {
  status-function member { powers lend <- TRUE; }
  status-function borrower(book:OID, term:days) {
    key book
    powers giveBack g <- g.book = book;
    deontic:
      due obligation(TRUE, done(giveBack(book=book), subject), activation > term);
      fine obligation(violated(due(book=book)), done(giveBack(book=book), subject), activation > 1);
  }
  institutional-events:
    institutional-action lend(book:OID, term:days)
      pre not assigned(borrower(book=book));
      eff assign borrower(subject=actor, book=book, term=term);
    institutional-action giveBack(book:OID)
      eff revoke borrower(book=book);
  conventions:
    exch-Msg(borrow) =c=> lend;
    bring =c=> giveBack;
}
individuals: AID = {ann}; staff = {bob}; OID = {atlas}; days = {1..2};
initially: member(subject=ann);
)";

std::string edited(std::string text, const std::string& from, const std::string& to) {
  const std::size_t at = text.find(from);
  REQUIRE(at != std::string::npos);
  return text.replace(at, from.size(), to);
}

std::unique_ptr<InterpretedModel> read_text(const std::string& text) {
  return load(Source::from_text("test.fievel", text));
}

Result decide(const std::string& text, const std::string& goal) {
  const std::unique_ptr<InterpretedModel> model = read_text(text);
  return prove(*model, {{goal}}, {.timeout = 60})[0];
}

std::string_view verdict_of(const std::string& formula, const std::string& text = library) {
  return to_string(decide(text + "goal g: " + formula, "g").verdict);
}

// The last line of the refutation's story.
std::string fault_of(const std::string& text, const std::string& goal) {
  const Result result = decide(text, goal);
  REQUIRE(to_string(result.verdict) == "refuted");
  REQUIRE((!result.stories.empty() && !result.stories.at(0).ending.empty()));
  return result.stories.at(0).ending.back();
}

std::string error_of(const std::string& text) {
  try {
    with_large_stack([&] { read_text(text)->goal({"events_happen"}); });
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace

TEST_CASE("an obligation is violated when its deadline passes, which starts its sanction") {
  const std::unique_ptr<InterpretedModel> model = read_text(library);
  const std::unique_ptr<Simulation> run = model->simulate();
  CHECK(run->choices() == std::vector<std::string>{"time", "borrow(actor=ann, book=atlas, term=1)",
                                                   "borrow(actor=ann, book=atlas, term=2)"});
  CHECK_THAT(run->take("borrow(actor=bob,book=atlas,term=1)").changes.at(0), Contains("bob lacks the power"));
  CHECK(run->take("borrow(actor=ann, book=atlas, term=1)").changes ==
        std::vector<std::string>{"counts as lend", "+borrower(subject=ann, book=atlas, term=1)",
                                 "activates ann's obligation borrower.due(book=atlas)",
                                 "creates ann's obligation borrower.fine(book=atlas)"});
  CHECK(run->take("time").changes.empty());
  CHECK(run->take("time").changes == std::vector<std::string>{"violates ann's obligation borrower.due(book=atlas)",
                                                              "activates ann's obligation borrower.fine(book=atlas)"});
  CHECK_THAT(run->take("borrow(actor=ann, book=atlas, term=2)").changes.at(0),
             Contains("`not assigned(borrower(book=book))` (line 14) is false"));
  CHECK_THROWS_WITH(run->take("tiem"), Contains("did you mean `time`?"));
}

TEST_CASE("the effects of an event come after those of the event that counts as it") {
  const std::string at_once = edited(library, "bring =c=> giveBack;", "lend =c=> recall;");
  const std::string recall = "institutional-events: institutional-event recall eff revoke borrower(term=2);";
  const std::string text = edited(at_once, "institutional-events:", recall);
  CHECK(verdict_of("EF assigned(borrower(term=1)) and not EF assigned(borrower(term=2))", text) == "proved");
}

TEST_CASE("goals are first-order CTL") {
  CHECK(verdict_of("AG forall b in borrower: assigned(member(subject=b.subject))") == "proved");
  CHECK(verdict_of("EF exists s in staff: done(lend, s)") == "refuted");
  CHECK(verdict_of("EF exists s in staff: done(borrow, s)") == "proved");
  CHECK(verdict_of("AG exists<=1 b in borrower (TRUE)") == "proved");
  CHECK(verdict_of("AG ∀b ∈ borrower: state(b.due) = activated ∧ term(b) ≥ 2 → EX ¬assigned(b)") == "proved");
  CHECK(verdict_of("AG (happens(lend(term=2)) -> AX AX not fulfilled(fine) or violated(due))") == "proved");
  CHECK(verdict_of("!happens(time) & (1 <> 2 <-> -1 <= -1) & ¬(2 < 1 | 1 == 2 | 1 >= 2)") == "proved");
  CHECK(verdict_of("not happens(time) and EX happens(time) and not AX happens(time)") == "proved");
}

TEST_CASE("time passes on every run, and other events only if they are fair") {
  const std::string comes_back = "AG forall b in borrower: AF not assigned(b)";
  CHECK(verdict_of("AF happens(time)") == "proved");
  CHECK(verdict_of("AF happens(fire)") == "refuted");
  CHECK(verdict_of("AF happens(fire)", library + "fairness: fire;") == "proved");
  CHECK(verdict_of(comes_back) == "refuted");
  CHECK(verdict_of(comes_back, library + "fairness: forall b in borrower: giveBack(actor=b.subject);") == "proved");
  CHECK(verdict_of(comes_back, library + "fairness: giveBack when assigned(borrower(term=1));") == "refuted");
}

TEST_CASE("a refutation of each of the six properties names what is at fault") {
  CHECK(fault_of(edited(library, "g.book = book", "g.book != book"), "events_happen") ==
        "the event giveBack happens on no run");
  CHECK(fault_of(edited(library, "bring =c=> giveBack;", "bring =c=> giveBack; bring [FALSE] =c=> giveBack;"),
                 "conventions_fire") == "the convention bring_to_giveBack_2 fires on no run");
  CHECK(fault_of(edited(library, "violated(due(book=book))", "subject = bob"), "obligations_activate") ==
        "the obligation borrower.fine is activated on no run");
  CHECK_THAT(fault_of(edited(library, "activation > 1", "FALSE"), "obligations_violable"),
             Contains("borrower.fine(book=atlas) is activated, and no run"));
  CHECK_THAT(fault_of(edited(library, "activation > 1", "happens(fire)"), "obligations_end"),
             Contains("borrower.fine(book=atlas) stays activated for ever"));
  CHECK_THAT(fault_of(edited(library, "done(giveBack(book=book), subject)", "happens(fire)"), "no_self_release"),
             Contains("ann's own action cancels ann's obligation borrower.due(book=atlas)"));
}

TEST_CASE("a property that is proved reports no fault") {
  for (const char* goal :
       {"events_happen.lend", "conventions_fire.borrow_to_lend", "obligations_activate.borrower.due"}) {
    const Result result = decide(library, goal);
    CHECK(to_string(result.verdict) == "proved");
    CHECK((!result.stories.empty() && !result.stories.at(0).steps.empty() && result.stories.at(0).ending.empty()));
  }
}

TEST_CASE("a built-in goal states its property and no more, and the interpreter finds the attempt that fails") {
  const std::string text = edited(library, "g.book = book", "g.book != book");
  const Result result = decide(text, "events_happen.giveBack");
  CHECK(to_string((*result.goal.formula)[0]) == "init -> possibly happened(giveBack)");
  CHECK(result.trace->moves.empty());
  CHECK(result.stories.at(0).ending ==
        std::vector<std::string>{
            "an attempt: bring(actor=ann, book=atlas)",
            "bring does not count as giveBack(actor=ann, book=atlas): ann lacks the power, which comes with borrower",
            "the event giveBack happens on no run"});
  CHECK(decide(edited(text, "bring =c=>", "bring [violated(due)] =c=>"), "events_happen").stories.at(0).ending.at(0) ==
        "an attempt: borrow(actor=ann, book=atlas, term=1), then time, then time, then bring(actor=ann, book=atlas)");
  CHECK(decide(edited(text, "bring =c=>", "bring [FALSE] =c=>"), "events_happen").stories.at(0).ending.size() == 1);
}

TEST_CASE("an obligation must be violable in each activation, and not only in its first") {
  const std::string once = edited(library, "activation > 1", "activation > 1 and not assigned(excused)");
  const auto verdict = [&](const std::string& when) {
    const std::string text =
        edited(edited(once, "institutional-events:", "status-function excused { } institutional-events:"),
               "term=term);", "term=term), if " + when + " then assign excused(subject=ann);");
    return to_string(decide(text, "obligations_violable").verdict);
  };
  CHECK(verdict("violated(fine)") == "refuted");
  CHECK(verdict("FALSE") == "proved");
}

TEST_CASE("fairness that leaves out an attribute is for some value of it, and says so") {
  const std::string books = edited(library, "{atlas}", "{atlas, bible}");
  const std::string goal = "goal g: AF happens(bring(actor=ann, book=atlas))";
  const Result some = decide(books + "fairness: time; bring(actor=ann);" + goal, "g");
  CHECK(to_string(some.verdict) == "refuted");
  CHECK(some.goal.caveats ==
        std::vector<std::string>{"the fairness of `bring(actor=ann)` is for some `book`, and not for each"});
  const Result each = decide(books + "fairness: time; forall b in OID: bring(actor=ann, book=b);" + goal, "g");
  CHECK(to_string(each.verdict) == "proved");
  CHECK(each.goal.caveats.empty());
  CHECK(each.goal.fairness().back() == "for each b in OID, bring(actor=ann, book=b) is not put off for ever");
  for (const char* entry : {"forall b in OID: bring(actor=ann);", "forall p in borrower: bring(actor=p.subject);"}) {
    CHECK_THAT(read_text(books + "fairness: " + entry)->warnings.at(0).message, Contains("leaves out `book`"));
  }
}

TEST_CASE("a goal that holds for want of its antecedent gets a note") {
  const testing::Scratch scratch;
  const auto notes = [&](const std::string& formula) {
    const std::string source = scratch.write("library.fievel", library + "goal g: " + formula);
    const testing::Exit exit = testing::run_warrant({"prove", source, "--goal", "g", "--notes", "30"});
    CHECK(exit.status == 0);
    return exit.out;
  };
  CHECK_THAT(notes("AG violated(due) -> AF activated(fine)"),
             Contains("`AG violated(due)` is false wherever it matters"));
  CHECK_THAT(notes("forall b in borrower: AF violated(b.due)"), Contains("no `borrower` is assigned where it matters"));
  CHECK_THAT(notes("forall b in borrower, a in AID: AF b.subject = a"), Contains("no `borrower` is assigned"));
  CHECK_THAT(notes("not exists b in borrower: EF violated(b.due)"), Contains("no `borrower` is assigned"));
  CHECK_THAT(notes("AG (activated(fine) -> violated(due))"), !Contains("plays no part"));
  CHECK_THAT(notes("AG (assigned(member(subject=bob)) -> FALSE)"), !Contains("plays no part"));
}

TEST_CASE("a name that may not mean what it seems to gets a warning") {
  CHECK(read_text(library)->warnings.empty());
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {"g <- g.book = book", "<- book = book", "compares a value with itself"},
      {"OID = {atlas}", "OID = {book}", "`book` is a variable here"},
      {"staff = {bob}", "staff = {bob, Ann}", "`ann` and `Ann` are two individuals"},
      {"event fire", "event fire(heat:INT)", "only the integers that its subtypes list"},
  }));
  CHECK_THAT(read_text(edited(library, from, to))->warnings.at(0).message, Contains(message));
}

TEST_CASE("effects agree unless two of them give one key two values in a step that can happen") {
  const auto agreement = [](const std::string& effect, const std::string& convention) {
    const std::string text = edited(library, "bring =c=> giveBack;", convention);
    const std::string event = "institutional-event seize(who:AID) eff " + effect + "; conventions:";
    return to_string(decide(edited(text, "conventions:", event), "effects_agree").verdict);
  };
  const std::string take = "assign borrower(subject=who, book=atlas, term=1)";
  const std::string by_members = "forall m in member: assign borrower(subject=m.subject, book=atlas, term=1)";
  CHECK(agreement(take, "fire =c=> seize [any =c=> who];") == "refuted");
  CHECK(agreement(take, "fire =c=> seize [ann =c=> who]; fire =c=> seize [bob =c=> who];") == "refuted");
  CHECK(agreement(take, "fire [who = bob] =c=> seize [any =c=> who];") == "proved");
  CHECK(agreement(by_members, "fire =c=> seize [ann =c=> who];") == "proved");
  CHECK(agreement(by_members + ", assign member(subject=who)", "fire =c=> seize [bob =c=> who];") == "refuted");
  CHECK(read_text(library)->goal_names().size() == 6);
}

TEST_CASE("a certificate survives a change of layout") {
  const testing::Scratch scratch;
  const auto twice = [](const std::string& copy) { return library + "goal g: EF violated(due) and AG EF " + copy; };
  const std::string source = scratch.write("library.fievel", twice("violated(due)"));
  REQUIRE(testing::run_warrant({"prove", source, "--goal", "g", "--out", scratch.path()}).status == 0);
  scratch.write("library.fievel", twice("violated( /* again */ due )"));
  CHECK(testing::run_checker({source, scratch.path() / "library.g.cert"}).status == 0);
}

TEST_CASE("the institution of property has the paper's two faults, and its repair has none") {
  const testing::Exit broken = testing::run_warrant({"prove", testing::project_path("examples/property.fievel")});
  CHECK(broken.status == 1);
  CHECK_THAT(broken.out, Contains("refuted  conventions_fire") && Contains("refuted  no_self_release"));
  CHECK_THAT(broken.out, Contains("6 proved, 2 refuted"));
  CHECK_THAT(broken.out, Contains("bob lacks the power, which comes with owner"));
  CHECK_THAT(broken.out, Contains("the convention payment_transfers fires on no run"));
  CHECK_THAT(broken.out, Contains("counts as refuseRequest") && Contains("alice's own action cancels"));
  CHECK(testing::run_warrant({"prove", testing::project_path("examples/property_repaired.fievel")}).status == 0);
}

TEST_CASE("a certificate for one institution is rejected for another") {
  const testing::Scratch scratch;
  const std::string source = scratch.write("library.fievel", library);
  REQUIRE(testing::run_warrant({"prove", source, "--goal", "obligations_end", "--out", scratch.path()}).status == 0);
  const std::string certificate = scratch.path() / "library.obligations_end.cert";
  CHECK(testing::run_checker({source, certificate}).status == 0);
  scratch.write("library.fievel", edited(library, "activation > term", "activation > term and happens(fire)"));
  CHECK(testing::run_checker({source, certificate}).status == 1);
}

TEST_CASE("the spelling of the paper's Figure 3 is read") {
  const std::string text = edited(edited(library, "exch-Msg(borrow) =c=> lend;",
                                         "exch-Msg(borrow) p [TRUE] =c=> lend [p.book =c=> book\n term =c=> term ];;"),
                                  "not assigned(borrower(book=book))", "not exists p in borrower ((p.book=book))");
  CHECK(to_string(decide(text, "conventions_fire").verdict) == "proved");
}

TEST_CASE("a convention may name its source's actor through its variable") {
  const auto mapping = [](const std::string& term) {
    const std::string text = edited(library, "bring(book:OID)", "bring(book:OID, helper:AID)");
    return edited(text, "bring =c=> giveBack", "bring b =c=> giveBack [" + term + " =c=> actor]");
  };
  for (const char* term : {"actor", "b.actor", "actor(b)"}) {
    CHECK(to_string(decide(mapping(term), "conventions_fire").verdict) == "proved");
  }
  for (const char* term : {"helper", "b.helper", "any", "ann"}) {
    CHECK_THAT(error_of(mapping(term)), Contains("an action of the same actor"));
  }
}

TEST_CASE("a convention keeps its own name, wherever those without one stand") {
  const std::string named = "bring_to_giveBack: bring [FALSE] =c=> giveBack;";
  const std::string unnamed = "bring =c=> giveBack;";
  for (const std::string& both : {named + unnamed, unnamed + named}) {
    CHECK(fault_of(edited(library, unnamed, both), "conventions_fire") ==
          "the convention bring_to_giveBack fires on no run");
  }
  CHECK_THAT(error_of(edited(library, unnamed, named + named)), Contains("another convention has this name"));
}

TEST_CASE("the checker refuses a goal with two readings, and warns of an obligation with no key") {
  const auto checked = [](const std::string& text) { return load_model(Source::from_text("test.fievel", text)); };
  const std::string books = edited(library, "{atlas}", "{atlas, bible}");
  CHECK_THROWS_WITH(checked(books + "goal g: AG (activated(due) -> AF inactive(due))"), Contains("`borrower` twice"));
  CHECK_THROWS_WITH(checked(books + "goal g: AG TRUE and FALSE"), Contains("how far `AG` reaches"));
  for (const std::string& keyless : {edited(books, "violated(due(book=book))", "violated(due)"),
                                     books + "goal g: AG forall p in borrower: activated(due)"}) {
    CHECK_THAT(error_of(keyless), Contains("`due` has no key"));
    CHECK_THAT(checked(keyless)->warnings.at(0).message, Contains("`due` leaves out `book`"));
  }
}

TEST_CASE("the drawing shows conventions, effects and powers") {
  const std::string dot = read_text(library)->render("dot").value();
  CHECK_THAT(dot, Contains(R"("borrow" -> "lend" [label=" counts as ")"));
  CHECK_THAT(dot, Contains(R"("giveBack" -> "borrower" [label=" revokes ")"));
  CHECK_THAT(dot, Contains(R"("member" -> "lend" [label=" empowers ")"));
}

TEST_CASE("a fault in a FIEVeL file is a located error") {
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {"term:days);", "term:dais);", "2:44: error: there is no sort `dais`"},
      {"OID = {atlas};", "", "the sort `OID` has no individuals"},
      {"OID = {atlas}", "OID = {ann}", "`ann` is already an individual of `AID`"},
      {"{1..2}", "{1..99999999999}", "at most 10,000 individuals"},
      {"{1..2}", "{1..2,050}", "`2,050` may be one number or two"},
      {"{1..2}", "{1..5000}", "a deadline may be at most"},
      {"event fire;", "event bring;", "`bring` is already declared"},
      {"staff subtype-of AID", "staff subtype-of staff", "makes `staff` a subtype of itself"},
      {"eff revoke borrower(book=book)", "eff if TRUE then revoke borrower and revoke member", "covers one effect"},
      {"member(subject=ann);", "member(subject=ann); goal events_hapen expect refuted",
       "did you mean `events_happen`?"},
      {"activation > term", "1 < activation < term", "comparisons do not chain"},
      {"conventions:", "institutional-events: pre FALSE; conventions:", "expected `institutional-action`"},
      {"key book", "key boko", "6:9: error: there is no attribute `boko`"},
      {"powers lend", "powers borrow", "`borrow` is no institutional action"},
      {"g.book = book", "g.book = term", "compares a term of the sort `OID` with one of the sort `days`"},
      {"g.book = book", "g.book < book", "only integers are ordered"},
      {"g.book = book", "happens(fire)", "only an obligation or a goal may ask what happens"},
      {"g.book = book", "EF TRUE", "only a goal may use a temporal operator"},
      {"g.book = book", "activation > 1", "may read `activation`"},
      {"violated(due(book=book))", "violated(fine)", "only the obligations declared above it"},
      {"violated(due(book=book))", "violated(due(term=1))", "`term` is not in it"},
      {", term=term)", ")", "`borrower` needs a value for `term`"},
      {", term=term)", ", term=3)", "`term` takes an individual of `days`, and `3` is none"},
      {"borrower(book:OID", "borrower(subject:staff, book:OID", "`subject` has the sort `staff`"},
      {"bring =c=> giveBack", "fire =c=> giveBack", "`fire` has no actor"},
      {"bring =c=> giveBack", "bring =c=> giveBack [bob =c=> actor]", "an action of the same actor"},
      {"bring =c=> giveBack", "bring =c=> lend", "`lend` needs a value for `term`"},
      {"bring =c=> giveBack", "giveBack =c=> giveBack", "`giveBack` counts as itself"},
      {"bring =c=> giveBack", "lend =c=> bring", "nothing counts as a base event"},
      {"member(subject=ann)", "member(subject=ann), member(subject=ann)", "has the same key"},
      {"member(subject=ann);", "member(subject=ann); goal obligations_end: TRUE", "already has a goal"},
      {"member(subject=ann);", "member(subject=ann); goal g: EF happens(lent)", "did you mean `lend`?"},
      {"member(subject=ann);", "member(subject=ann); goal g: TRUE xor TRUE", "expected a connective, found `xor`"},
      {"done(giveBack(book=book)", "done(giveBack(actor=ann)", "`actor` already has a value"},
      {"lend <- TRUE; }", "lend <- TRUE;", "4:19: error: this status function is never closed"},
      {", activation > term", "", "expected `,` and the condition of violation"},
  }));
  CHECK_THAT(error_of(edited(library, from, to)), Contains(message) && Catch::StartsWith("test.fievel:"));
}

TEST_CASE("several faults are reported at once, and huge input is refused") {
  CHECK_THAT(error_of(edited(edited(library, "key book", "key"), "bring =c=>", "bring =>")),
             Contains("expected an attribute") && Contains("20:11: error: expected `=c=>`"));
  CHECK_THAT(error_of(""), Contains("expected `institution NAME { ... }`"));
  CHECK_THAT(error_of(library + "goal g: " + std::string(1'000'000, '(')), Contains("nested deeper"));
  std::string quantifiers = library + "goal g: ";
  for (int i = 0; i < 40; ++i) quantifiers += "forall a in AID: ";
  CHECK_THAT(error_of(quantifiers + "TRUE"), Contains("too many quantifiers"));
  CHECK_THAT(error_of(edited(edited(library, "{1..2}", "{1..900}"), "event fire", "event fire(a:days, b:days)")),
             Contains("more than 200000 base events"));
}

}  // namespace warrant::fievel
