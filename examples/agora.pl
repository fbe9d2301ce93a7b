% The agoric market of Vasconcelos, Figures 3, 4 and 6. The paper names the scenes admission,
% settlement and departure, and does not give them.
scenes( [admission, agora, settlement, departure] ).
transitions( [t1, t2, t3, t4, t5] ).
root_scene( admission ).           output_scene( departure ).
arc( [admission, w3], p1, t1 ).    arc( t1, p1.1, [departure, w0] ).
arc( [admission, w3], p2, t2 ).    arc( t2, p2.1, [agora, w0] ).
                                   arc( t2, p2.1, [agora, w2] ).
arc( [agora, w3], p3, t3 ).        arc( t3, p3.1, [settlement, w0] ).
arc( [agora, w1], p4, t4 ).        arc( t4, p4.1, [departure, w0] ).
arc( [agora, w3], p4, t4 ).
arc( [settlement, w3], p5, t5 ).   arc( t5, p5.1, [departure, w0] ).

roles( agora, [buyer, seller] ).
states( agora, [w0, w1, w2, w3] ).
initial_state( agora, w0 ).
final_states( agora, [w3] ).
access_states( agora, buyer, [w0] ).
access_states( agora, seller, [w0, w2] ).
exit_states( agora, buyer, [w3] ).
exit_states( agora, seller, [w1, w3] ).
theta( agora, [w0, request( B:buyer, all: seller, buy(I) ), w1] ).
theta( agora, [w1, offer( S: seller, B: buyer, sell(I, P) ), w2] ).
theta( agora, [w1, nil, w2] ).
theta( agora, [w2, offer( S: seller, B: buyer, sell(I, P) ), w2] ).
theta( agora, [w2, inform( B: buyer, S: seller, accept(I, P) ), w3] ).
theta( agora, [w2, inform( B: buyer, S: seller, reject(I, P) ), w3] ).
theta( agora, [w2, nil, w3] ).
theta( agora, [w3, inform( B: buyer, S: seller, reject(I, P) ), w3] ).

roles( admission, [buyer, seller, clerk] ).
states( admission, [w0, w1, w2, w3] ).
initial_state( admission, w0 ).
final_states( admission, [w3] ).
access_states( admission, buyer, [w0] ).   exit_states( admission, buyer, [w3] ).
access_states( admission, seller, [w0] ).  exit_states( admission, seller, [w3] ).
access_states( admission, clerk, [w0] ).   exit_states( admission, clerk, [w3] ).
theta( admission, [w0, request( A:R, C:clerk, register ), w1] ).
theta( admission, [w1, inform( C:clerk, A:R, admitted ), w2] ).
theta( admission, [w1, inform( C:clerk, A:R, refused ), w3] ).
theta( admission, [w2, nil, w3] ).

roles( settlement, [payer, receiver] ).
states( settlement, [w0, w1, w2, w3] ).
initial_state( settlement, w0 ).
final_states( settlement, [w3] ).
access_states( settlement, payer, [w0] ).     exit_states( settlement, payer, [w3] ).
access_states( settlement, receiver, [w0] ).  exit_states( settlement, receiver, [w3] ).
theta( settlement, [w0, request( S:receiver, B:payer, bill(P) ), w1] ).
theta( settlement, [w1, inform( S:receiver, B:payer, remind(P) ), w1] ).
theta( settlement, [w1, inform( B:payer, S:receiver, pay(P) ), w2] ).
theta( settlement, [w2, inform( S:receiver, B:payer, receipt(P) ), w3] ).

roles( departure, [buyer, seller, payer, receiver] ).
states( departure, [w0, w1] ).
initial_state( departure, w0 ).
final_states( departure, [w1] ).
access_states( departure, buyer, [w0] ).     exit_states( departure, buyer, [w1] ).
access_states( departure, seller, [w0] ).    exit_states( departure, seller, [w1] ).
access_states( departure, payer, [w0] ).     exit_states( departure, payer, [w1] ).
access_states( departure, receiver, [w0] ).  exit_states( departure, receiver, [w1] ).
theta( departure, [w0, nil, w1] ).

norm( n1, [(agora, inform(B:buyer, S:seller, accept(Item, Price)))],
          [(settlement, inform(B:payer, S:receiver, pay(Price)))] ).
