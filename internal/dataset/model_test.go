package dataset_test

import (
	"strings"
	"testing"

	"mixwell/internal/dataset"
	"mixwell/sampler/model"
	"mixwell/sampler/syntax"
)

// compile returns the error or else the note of a model, given the text of its data.
func compile(t *testing.T, text, data string) string {
	t.Helper()
	set, err := dataset.Read(save(t, data)...)
	if err != nil {
		t.Fatal(err)
	}
	problem, err := model.Compile(&syntax.Source{Text: text}, model.Options{Data: set})
	if err != nil {
		return err.Error()
	}
	return problem.Note
}

func TestGapsAreCountedInTheColumnsInUse(t *testing.T) {
	// The column b is not in use, since the parameter has its name.
	const text = "param b; param a[levels(g)]; y ~ normal(a[g] + b*x, 1)"
	for data, want := range map[string]string{
		"g,x,y,b,z\nu,1,,1,1\nu,1,1,,\n\n,NA,1,1,1\nNone,?,1,1,1\n": "3 of the 4 rows have gaps " +
			"in the columns in use, on lines 2, 5 and 6: remove those rows, or fill them in",
		"g,x,y\nu,1,1\nv,,\n":                                         "No other row has a gap",
		"g,x,y\n" + strings.Repeat("u,1,\n", 9):                       "lines 2, 3, 4 and 6 more",
		`{"g": ["u", "v", "u"], "x": [1, 2, NaN], "y": [null, 1, 2]}`: "at elements 1 and 3",
	} {
		if got := compile(t, text, data); !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", data, got, want)
		}
	}
}

func TestEveryNameThatIsOfferedWorksInAModel(t *testing.T) {
	const data = "Reaction (ms),2019 sales,%,Mom.IQ,a b,a-b\n1,2,3,4,5,6\n2,3,4,5,6,7\n"
	const want = "did you mean reaction_ms? If not, declare it above with `param reaction`, " +
		"or give it as a column of Options.Data, which has reaction_ms, _2019_sales, _ and Mom.IQ" +
		`. "a b" and "a-b" must be renamed to be used`
	if got := compile(t, "param m; reaction ~ normal(m, 1)", data); !strings.HasSuffix(got, want) {
		t.Error(got)
	}
	for _, name := range []string{"reaction_ms", "_2019_sales", "_", "Mom.IQ"} {
		if got := compile(t, "param m; "+name+" ~ normal(m, 1)", data); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestLabelsThatLookAlikeAreNamed(t *testing.T) {
	const byGroup = "param a[levels(g)], m; a ~ normal(m, 1); m ~ normal(0, 1)"
	for _, c := range []struct{ text, labels, want string }{
		{byGroup, "Bern,Zug,bern", `"Bern" and "bern" are separate groups`},
		{byGroup, "AA,Aa,aa", `"AA", "Aa" and "aa" are separate groups`},
		{byGroup, "St. Gallen,St.Gallen", `"St. Gallen" and "St.Gallen" are`},
		{byGroup, "a,A,b,B,c,C,d,D", `So are "B" and "b"; "C" and "c"; and 1 more set.`},
		{`param m; y ~ normal(m*(g == "drug"), 1)`, "drug,Drug", `"Drug" and "drug" are`},
		{"param m; y ~ normal(m, 1)", "Bern,bern", ""},
		{byGroup, "Bern,Zug", ""},
	} {
		data := "y,g\n1," + strings.ReplaceAll(c.labels, ",", "\n1,") + "\n"
		got := compile(t, c.text, data)
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: %q", c.labels, got)
		}
	}
}
