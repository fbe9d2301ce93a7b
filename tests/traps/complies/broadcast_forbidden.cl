[1*]F({seller,bob}send_offer)
