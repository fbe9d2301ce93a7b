// The last version of the airline contract in the thesis (Fenech, section 8.4.3).
//
// It still has a conflict: a crew that pays the fine and never opens the desk must close it, and must not.
// `closed` and `order` follow the thesis's prose. Its final list negates the guard of the first and drops the star of
// the second; read that way, the contract is in conflict after a single step.
open:       [!2hrs*][2hrs] (O(openCheckIn & requestInfo)_O(fine) ^ [1][1*] F(requestInfo))
reply:      [!openCheckIn*][openCheckIn & requestInfo] O(replyInfo)_O(fine)
in_limit:   [!openCheckIn*][openCheckIn][!closeCheckIn*][correctDetails & luggageInLimit] O(boardingCard)_O(fine)
overweight: [!openCheckIn*][openCheckIn][!closeCheckIn*][correctDetails & !luggageInLimit]
              O(collectPayment & boardingCard)_O(fine)
checked:    [1*][!correctDetails] F(boardingCard)
not_early:  [!openCheckIn*] (F(boardingCard) ^ F(closeCheckIn))
close:      [!20mins*] (F(closeCheckIn) ^ [20mins] O(closeCheckIn))
luggage:    [!closeCheckIn*][closeCheckIn] O(sendLuggageInfo)_O(fine)
closed:     [1*][closeCheckIn][1*] (F(boardingCard) ^ F(openCheckIn))
order:      [!2hrs*] F(20mins)

openCheckIn # closeCheckIn
2hrs # 20mins
closeCheckIn # correctDetails
