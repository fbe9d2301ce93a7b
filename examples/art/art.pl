% One period of the ART testbed (Fullam and others, section 3.2), for one appraiser that buys and one that sells.
% The four phases are four scenes. Each visit to `reputation` or `opinion` is one transaction.
scenes([allocation, reputation, opinion, appraisal]).
transitions([to_reputation, to_opinion, to_appraisal]).
root_scene(allocation).
output_scene(appraisal).

arc([allocation, funded], ready, to_reputation).  arc([reputation, over], again, to_reputation).
arc([allocation, funded], ready, to_opinion).     arc([reputation, over], ready, to_opinion).
arc([opinion, over], again, to_opinion).
arc([allocation, funded], ready, to_appraisal).   arc([reputation, over], ready, to_appraisal).
arc([opinion, over], ready, to_appraisal).
arc(to_reputation, begin, [reputation, idle]).
arc(to_opinion, begin, [opinion, idle]).
arc(to_appraisal, begin, [appraisal, idle]).

roles(allocation, [engine, requester]).
states(allocation, [idle, assigned, funded]).
initial_state(allocation, idle).               final_states(allocation, [funded]).
access_states(allocation, requester, [idle]).  exit_states(allocation, requester, [funded]).
theta(allocation, [idle, inform(E:engine, R:requester, assign_clients), assigned]).
theta(allocation, [assigned, inform(E:engine, R:requester, deposit_fees), funded]).

roles(reputation, [requester, provider]).
states(reputation, [idle, asked, accepted, paid, over]).
initial_state(reputation, idle).               final_states(reputation, [over]).
access_states(reputation, requester, [idle]).  exit_states(reputation, requester, [over]).
access_states(reputation, provider, [idle]).   exit_states(reputation, provider, [over]).
theta(reputation, [idle, request(R:requester, P:provider, ask_reputation), asked]).
theta(reputation, [asked, inform(P:provider, R:requester, refuse_reputation), over]).
theta(reputation, [asked, inform(P:provider, R:requester, accept_reputation), accepted]).
theta(reputation, [accepted, inform(R:requester, P:provider, pay_reputation), paid]).
theta(reputation, [paid, inform(P:provider, R:requester, send_reputation), over]).

roles(opinion, [requester, provider]).
states(opinion, [idle, asked, assessed, paid, over]).
initial_state(opinion, idle).               final_states(opinion, [over]).
access_states(opinion, requester, [idle]).  exit_states(opinion, requester, [over]).
access_states(opinion, provider, [idle]).   exit_states(opinion, provider, [over]).
theta(opinion, [idle, request(R:requester, P:provider, ask_opinion), asked]).
theta(opinion, [asked, inform(P:provider, R:requester, refuse_opinion), over]).
theta(opinion, [asked, inform(P:provider, R:requester, send_certainty), assessed]).
theta(opinion, [assessed, inform(R:requester, P:provider, decline_opinion), over]).
theta(opinion, [assessed, inform(R:requester, P:provider, pay_opinion), paid]).
theta(opinion, [paid, inform(P:provider, R:requester, send_opinion), over]).

roles(appraisal, [engine, requester]).
states(appraisal, [idle, weighted, appraised]).
initial_state(appraisal, idle).               final_states(appraisal, [appraised]).
access_states(appraisal, requester, [idle]).  exit_states(appraisal, requester, [appraised]).
theta(appraisal, [idle, inform(R:requester, E:engine, report_weights), weighted]).
theta(appraisal, [weighted, inform(E:engine, R:requester, appraise), appraised]).

% Each payment is followed by what it buys.
norm(opinion_owed, [(opinion, inform(R:requester, P:provider, pay_opinion))],
                   [(opinion, inform(P:provider, R:requester, send_opinion))]).
ordered(opinion_owed).
norm(reputation_owed, [(reputation, inform(R:requester, P:provider, pay_reputation))],
                      [(reputation, inform(P:provider, R:requester, send_reputation))]).
ordered(reputation_owed).

% Nobody asks for a reputation once the opinions have begun.
norm(phase_order, [(opinion, request(_:requester, _:provider, ask_opinion))],
                  [forbidden(reputation, request(_:requester, _:provider, ask_reputation))]).
ordered(phase_order).

agrees_with(contract, 'art.cl').
