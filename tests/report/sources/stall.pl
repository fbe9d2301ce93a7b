scenes([stall]).
transitions([]).
root_scene(stall).
output_scene(stall).
roles(stall, [buyer, seller]).
states(stall, [w0, w1, w2]).
initial_state(stall, w0).
final_states(stall, [w2]).
access_states(stall, buyer, [w0]). access_states(stall, seller, [w0]).
exit_states(stall, buyer, [w2]). exit_states(stall, seller, [w2]).
theta(stall, [w0, request(B:buyer, S:seller, buy), w1]).
theta(stall, [w1, inform(S:seller, B:buyer, sold), w2]).
norm(answer, [(stall, request(B:buyer, S:seller, buy))],
  [(stall, inform(S:seller, B:buyer, sold))]).
