"""The two papers: their matrices and printed figures, their simulations, and the lessons' own."""
