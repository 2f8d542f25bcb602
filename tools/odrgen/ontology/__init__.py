"""The ontology compiler. Data flows from inputs, through term sourcing, to the model, which all the rest reads."""
