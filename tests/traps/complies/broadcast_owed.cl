O({seller,ann}send_offer & {seller,bob}send_offer)
