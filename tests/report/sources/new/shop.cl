ship: [order] O(ship) _ O(refund)
ask: P(ask)
strict: [order][1] F(refund)
