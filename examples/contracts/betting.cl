// The betting site with the two repairs of Fenech, section 6.3, and with each clause waiting for its moment.
place:     [!24hoursBefore*] (F(placeLink) ^ [24hoursBefore] O(placeLink))
bets:      [!placeLink*][placeLink][!removeLink*][betRequest] O(processBet)
remove:    [!placeLink*][placeLink][!1hourBefore*][1hourBefore] O(removeLink)
not_early: [!placeLink*] F(removeLink)
closed:    [1*][removeLink][1*] F(processBet)

// Without this, a request in the very step that removes the link would be both owed and forbidden.
betRequest # removeLink

goal no_early_link_holds: [!24hoursBefore*] F(placeLink)
goal no_late_bets_holds: [1*][removeLink][1*] F(processBet)
goal every_request_served_fails: [1*][betRequest] O(processBet)
