// A sale through a carrier, with parties. `{buyer,shop}O(pay)` obliges the buyer to pay the shop.
order:   {buyer,shop}[!order*] {buyer,shop}[order] {buyer,shop}O(pay)
ship:    {buyer,shop}[!pay*] ({shop}F(ship) ^ {buyer,shop}[pay] {shop,carrier}O(ship)_{shop,buyer}O(refund))
deliver: [1*] {shop,carrier}[ship] {carrier,buyer}O(deliver)
returns: [1*] {carrier,buyer}[deliver] {buyer,shop}P(complain)

{shop}ship # {shop}refund

goal paid_first_holds: {buyer,shop}[!pay*] {shop,carrier}F(ship)
