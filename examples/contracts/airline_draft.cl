// An airline and its ground crew: the first draft (Fenech, section 8.4.2).
//
// It has no conflict, but only because each clause applies once, at the very start. The goals show what it misses.
open:       [2hrs] O(openCheckIn & requestInfo)_O(fine)
reply:      [requestInfo] O(replyInfo)_O(fine)
in_limit:   [openCheckIn][correctDetails & luggageInLimit] O(boardingCard)_O(fine)
overweight: [openCheckIn][correctDetails & !luggageInLimit] O(collectPayment . boardingCard)_O(fine)
close:      [20mins] O(closeCheckIn)_O(fine)
luggage:    [closeCheckIn] O(sendLuggageInfo)_O(fine)

goal details_checked_fails: F(boardingCard) ^ [1*][!correctDetails] F(boardingCard)
goal luggage_reported_fails: [!closeCheckIn*][closeCheckIn] O(sendLuggageInfo)_O(fine)
