// The cash desk of CoCoME, requirements F1 to F3 (Fenech, sections 4.1 and 4.3).
//
// A contract is only ever violated by a finite trace. So CL leaves out the two parts of F2 that speak of "eventually"
// and "infinitely often", and F3's "until the sale is finished" does not force it to finish.

// F1: three tries at the PIN, then cash or the goods back.
card:      [1*][cardPay] O(correctPin)_O(correctPin)_O(correctPin)_O(cashPay + returnItems)
// F1 alone is in conflict when a second payment starts during the first. The desk takes one at a time.
one_card:  [1*][cardPay] (F(cardPay) ^ [!correctPin] (F(cardPay) ^ [!correctPin] F(cardPay)))

// F2: the cashier may switch to express mode when the condition is met, and only then.
choose:    [1*][conditionMet] (O(disableExpress + enableExpress) ^ P(enableExpress))
only_then: F(enableExpress) ^ [1*][!conditionMet] F(enableExpress)

// F3: in express mode, a customer with few items is served. One with many may be served or sent back.
express:   [1*][enableExpress][!disableExpress*][startSale] (
               [fewItems] (O(enterItem) ^ [enterItem . enterItem*] O(enterItem + finishSale))
             ^ [manyItems] (O(enterItem + sendBack) ^ P(enterItem) ^ P(sendBack)
                            ^ [enterItem . enterItem*] O(enterItem + finishSale)))
// The desk has one customer at a time.
one_sale:  [1*][startSale][!(finishSale + sendBack)*] F(startSale)
counted:   [1*][startSale] O(fewItems + manyItems)

cardPay # correctPin # cashPay # returnItems
enableExpress # disableExpress
startSale # fewItems # manyItems # enterItem # finishSale # sendBack

goal paid_or_returned_holds: [1*][cardPay] O(correctPin + 1 . correctPin + 1 . 1 . correctPin
                                             + 1 . 1 . 1 . (cashPay + returnItems))
goal few_items_served_holds: [1*][enableExpress][startSale & !disableExpress][fewItems] F(sendBack)
goal many_items_served_fails: [1*][enableExpress][startSale & !disableExpress][manyItems] O(enterItem)
