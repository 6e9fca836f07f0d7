package model

import "mixwell/sampler/syntax"

// explainGaps has the data add to an error about a missing cell. Compiling stops at the first, so
// only the text can show what other columns are in use.
func explainGaps(err error, data Data, statements []syntax.Statement) error {
	explainer, canExplain := data.(GapExplainer)
	if err == nil || !canExplain {
		return err
	}
	return explainer.ExplainGaps(err, undefinedNames(statements))
}

// undefinedNames lists the names that some statements use but do not define.
func undefinedNames(statements []syntax.Statement) []string {
	var names []string
	isKnown := map[string]bool{}
	for _, s := range statements {
		if s.Verb == syntax.Param || s.Verb == syntax.Define {
			isKnown[s.Left.Text] = true
		}
		for _, tree := range append([]*syntax.Node{s.Left, s.Right, s.Lo, s.Hi}, s.Sizes...) {
			if tree == nil {
				continue
			}
			tree.Walk(func(n *syntax.Node) {
				if n.Kind == syntax.Name && !isKnown[n.Text] {
					isKnown[n.Text] = true
					names = append(names, n.Text)
				}
			})
		}
	}
	return names
}
