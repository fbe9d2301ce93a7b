// The airline contract without conflicts. It differs from airline_thesis.cl in `close`: the crew must close the desk
// once the time has come and the desk has been opened.
open:       [!2hrs*][2hrs] (O(openCheckIn & requestInfo)_O(fine) ^ [1][1*] F(requestInfo))
reply:      [!openCheckIn*][openCheckIn & requestInfo] O(replyInfo)_O(fine)
in_limit:   [!openCheckIn*][openCheckIn][!closeCheckIn*][correctDetails & luggageInLimit] O(boardingCard)_O(fine)
overweight: [!openCheckIn*][openCheckIn][!closeCheckIn*][correctDetails & !luggageInLimit]
              O(collectPayment & boardingCard)_O(fine)
checked:    [1*][!correctDetails] F(boardingCard)
not_early:  [!openCheckIn*] (F(boardingCard) ^ F(closeCheckIn))
stay_open:  [!20mins*] F(closeCheckIn)
close:      [(!openCheckIn* . openCheckIn) & (!20mins* . 20mins)] O(closeCheckIn)
luggage:    [!closeCheckIn*][closeCheckIn] O(sendLuggageInfo)_O(fine)
closed:     [1*][closeCheckIn][1*] (F(boardingCard) ^ F(openCheckIn))
order:      [!2hrs*] F(20mins)

openCheckIn # closeCheckIn
2hrs # 20mins
closeCheckIn # correctDetails

goal details_checked_holds: F(boardingCard) ^ [1*][!correctDetails] F(boardingCard)
goal luggage_reported_holds: [!closeCheckIn*][closeCheckIn] O(sendLuggageInfo)_O(fine)
goal no_early_closing_holds: [!2hrs*] F(closeCheckIn)
goal desk_opens_fails: [!2hrs*][2hrs] O(openCheckIn)
