// The airline contract once boarding cards need a check of the details (Fenech, section 8.4.3).
//
// The new clause conflicts with `overweight`, which wants the card two steps after the check, not one.
open:       [2hrs] O(openCheckIn & requestInfo)_O(fine)
reply:      [requestInfo] O(replyInfo)_O(fine)
in_limit:   [openCheckIn][correctDetails & luggageInLimit] O(boardingCard)_O(fine)
overweight: [openCheckIn][correctDetails & !luggageInLimit] O(collectPayment . boardingCard)_O(fine)
close:      [20mins] O(closeCheckIn)_O(fine)
luggage:    [closeCheckIn] O(sendLuggageInfo)_O(fine)
checked:    F(boardingCard) ^ [1*][!correctDetails] F(boardingCard)

goal details_checked_holds: F(boardingCard) ^ [1*][!correctDetails] F(boardingCard)
