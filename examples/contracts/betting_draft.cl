// A betting site: the first draft (Fenech, section 6.3).
//
// `warrant analyse --obliged processBet` shows that bets can be owed before the day of the match.
place:  [24hoursBefore] O(placeLink)
bets:   [placeLink][1*][betRequest] O(processBet)
remove: [1hourBefore] O(removeLink)

goal no_early_link_fails: [!24hoursBefore*] F(placeLink)
goal no_late_bets_fails: [1*][removeLink][1*] F(processBet)
