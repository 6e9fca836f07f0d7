package fit

import "testing"

func TestReplicatesMatchHeadingsAsAModelDoes(t *testing.T) {
	for _, c := range []struct{ heading, vector string }{
		{"Reaction (ms)", "reaction_ms_rep"},
		{"Reaction (ms)", "Reaction.ms_rep"},
		{"Reaction (ms)", "Reaction (ms)_rep"},
		{"mom.iq", "mom_iq_rep"},
		{"2019 sales", "_2019_sales_rep"},
	} {
		record := recordOf([]string{c.vector + "[1]", c.vector + "[2]"}, 0, nil)
		matches, lacking := NewData(dataOf(t, "x,"+c.heading+"\n1,2\n3,4\n")).Match(record)
		if len(matches) != 1 {
			t.Errorf("%s for %s: lacking %q", c.vector, c.heading, lacking)
		}
	}
}
