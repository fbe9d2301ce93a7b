// One period of the ART testbed (Fullam and others, section 3.2) as a contract. art.pl proves that the two agree.
allocation: O(assign_clients . deposit_fees)

reputation: [1*][ask_reputation] O(refuse_reputation + accept_reputation . pay_reputation . send_reputation)
opinion:    [1*][ask_opinion] O(refuse_opinion + send_certainty . (decline_opinion + pay_opinion . send_opinion))

// Between transactions, the period stays in its phase or moves to a later one.
early: [1*][deposit_fees + refuse_reputation + send_reputation] O(ask_reputation + ask_opinion + report_weights)
late:  [1*][refuse_opinion + decline_opinion + send_opinion] O(ask_opinion + report_weights)

appraisal: [1*][report_weights] O(appraise)
closed:    [1*][appraise][1*] F(assign_clients + deposit_fees + report_weights + appraise
                 + ask_reputation + refuse_reputation + accept_reputation + pay_reputation + send_reputation
                 + ask_opinion + refuse_opinion + send_certainty + decline_opinion + pay_opinion + send_opinion)

// One message at a time.
assign_clients # deposit_fees # report_weights # appraise
  # ask_reputation # refuse_reputation # accept_reputation # pay_reputation # send_reputation
  # ask_opinion # refuse_opinion # send_certainty # decline_opinion # pay_opinion # send_opinion

goal paid_opinion_is_owed: [1*][pay_opinion] O(send_opinion)
goal no_opinion_unpaid:    [1*][!pay_opinion] F(send_opinion)
goal phase_order:          [1*][ask_opinion][1*] F(ask_reputation)
