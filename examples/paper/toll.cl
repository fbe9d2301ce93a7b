// A draft of the keeper's terms. It forgets that a cart may pay during a flood, or ask to cross at night.
passage: [1*][pay] O(raiseBar)_O(refund)
service: [1*][ask] O(answer)
flood:   [1*][flood] (F(raiseBar) ^ F(refund))
night:   [1*][nightfall] F(answer)
