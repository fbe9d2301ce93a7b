// No appraiser sends another what that one has not asked it for in the period. replies.map reads communications.csv.
unasked_reputation: [(!reputation_request)*] F(reputation)
unasked_certainty:  [(!certainty_request)*] F(certainty)
unasked_opinion:    [(!opinion_request)*] F(opinion)
