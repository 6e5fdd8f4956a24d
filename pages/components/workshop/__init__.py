"""Live workshops: the facilitator's page, and the light pages for phones and the projector."""
