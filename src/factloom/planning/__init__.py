"""What every method shares: the brief, the plan, and the binding of facts to slots."""
