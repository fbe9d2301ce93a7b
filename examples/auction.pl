% An auction house, with roles that change on the way, ordered norms, prohibitions and integer constraints.
:- module(auction, []).
:- discontiguous theta/2.

scenes([door, saleroom, 'cash desk', street]).
transitions([enter, won, leave]).
root_scene(door).
output_scene(street).

arc([door, admitted], licensed, enter).  arc(enter, seated, [saleroom, open]).
arc([saleroom, sold], winner, won).      arc(won, billed, ['cash desk', due]).
arc([saleroom, unsold], free, leave).    arc(['cash desk', settled], free, leave).
arc([door, refused], free, leave).       arc(leave, out, [street, outside]).
arc_roles(licensed, [bidder]).
arc_changes(billed, [bidder/payer]).

roles(door, [bidder, porter]).
states(door, [waiting, asked, admitted, refused]).
initial_state(door, waiting).            final_states(door, [admitted, refused]).
access_states(door, bidder, [waiting]).  exit_states(door, bidder, [admitted, refused]).
theta(door, [waiting, request(B:bidder, P:porter, entry), asked]).
theta(door, [asked, inform(P:porter, B:bidder, welcome), admitted]).
theta(door, [asked, inform(P:porter, B:bidder, full), refused]).

roles(saleroom, [bidder, auctioneer]).
states(saleroom, [open, bidding, sold, unsold]).
initial_state(saleroom, open).            final_states(saleroom, [sold, unsold]).
access_states(saleroom, bidder, [open]).  exit_states(saleroom, bidder, [sold, unsold]).
theta(saleroom, [open, inform(A:auctioneer, all:bidder, lot(Item)), bidding]).
theta(saleroom, [bidding, offer(B:bidder, A:auctioneer, bid(Item, Price)), bidding]).
theta(saleroom, [bidding, inform(A:auctioneer, B:bidder, sold(Item, Price)), sold]).
theta(saleroom, [bidding, inform(A:auctioneer, all:bidder, withdrawn(Item)), unsold]).

roles('cash desk', [payer, cashier]).
states('cash desk', [due, settled]).
initial_state('cash desk', due).           final_states('cash desk', [settled]).
access_states('cash desk', payer, [due]).  exit_states('cash desk', payer, [settled]).
theta('cash desk', [due, inform(B:payer, C:cashier, pay(card, Sum)), settled]).
theta('cash desk', [due, inform(B:payer, C:cashier, pay(cash, 100)), settled]).

roles(street, [bidder, payer]).
states(street, [outside]).
initial_state(street, outside).            final_states(street, [outside]).
access_states(street, bidder, [outside]).  access_states(street, payer, [outside]).

% A sale is followed by a payment.
norm(pay_up, [(saleroom, inform(_:auctioneer, B:bidder, sold(_, _)))],
             [('cash desk', inform(B:payer, _:cashier, pay(_, _)))]).
ordered(pay_up).

% The buyer of a lot does not pay in cash.
norm(no_cash, [(saleroom, inform(_:auctioneer, B:bidder, sold(_, _)))],
              [forbidden('cash desk', inform(B:payer, _:cashier, pay(cash, _)))]).

% A price above 100 carries a premium of a tenth.
norm(premium, [(saleroom, inform(_:auctioneer, B:bidder, sold(_, Price))), Price > 100],
              [('cash desk', inform(B:payer, _:cashier, pay(_, Sum))), 10 * Sum >= 11 * Price]).
