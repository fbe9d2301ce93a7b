// The order of the messages of one period, in the simulator that wrote the real logs. There, certainty is an exchange
// of its own. phases.map reads communications.csv.
after_reputations:        [1*][reputation][1*] F(reputation_request)
after_certainty_requests: [1*][certainty_request][1*] F(reputation_request + reputation)
after_certainties:        [1*][certainty][1*] F(reputation_request + reputation + certainty_request)
after_opinion_requests:   [1*][opinion_request][1*] F(reputation_request + reputation + certainty_request + certainty)
after_opinions:           [1*][opinion][1*] F(reputation_request + reputation + certainty_request + certainty + opinion_request)
