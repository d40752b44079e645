"""Questions about IR that leave it as it is: validity, dominance and the meaning of symbols."""
