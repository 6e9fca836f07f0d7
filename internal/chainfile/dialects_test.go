package chainfile_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/chainfile"
)

const (
	stanComments = "# stan_version_major = 2\n# method = sample\n#   diagnostic_file = d.csv\n"
	cobayaHeader = "# weight minuslogpost chi2z minuslogprior minuslogprior__0 chi2 chi2__like\n"

	montePythonChain = "2  10.5\t2.5\t1.0\t\n" +
		"# After 1 accepted steps: update proposal \n" +
		"1  9.5\t3.0\t2.0\t\n" +
		"# After 2 accepted steps: stop adapting the jumping factor\n" +
		"2  9.25\t4.0\t3.0\t\n"
	montePythonLog = "#data.parameters['b'] = [1, None, None, 1, 7, 'cosmo']\n" +
		"data.parameters['b'] = [0, None, None, 0, 1, 'derived']\n" +
		"data.parameters['fixed'] = [1, None, None, 0, 1, 'cosmo']\n" +
		"data.parameters['100*a'] = [1, None, None, 0.1, 0.5, 'cosmo'] # varies\n"
)

// dialectCase is the smallest set of files that shows one habit of a writer, as its source code
// has it.
type dialectCase struct {
	files     map[string]string // the text of each file, by its name
	path      string            // the path to load; if empty, every file is named
	variables string            // the value of --var, if any
	// want is part of the error message, or else of "DRAWS | NOTES|". The bars let a case say that
	// there are no more draws or notes than it gives.
	want string
}

var dialectCases = map[string]dialectCase{
	"Stan's complex numbers and tuples": {
		files: map[string]string{
			"a.csv": stanComments +
				"lp__,v.1.real,z.imag,t:1,t:2.1,w.2.1:1,draw,chain\n1,2,3,4,5,6,7,8\n",
		},
		want: "lp__[[1]]; v[1].real[[2]]; z.imag[[3]]; t.1[[4]]; t.2[1][[5]]; w[2,1].1[[6]]; " +
			"draw[[7]]; chain[[8]]",
	},
	"the parts of Stan's variables, chosen by the name of the whole": {
		files: map[string]string{
			"a.csv": stanComments + "lp__,v.1.real,z.imag,t:1,t:2.1,zz\n1,2,3,4,5,6\n",
		},
		variables: "v,z,t",
		want:      "v[1].real[[2]]; z.imag[[3]]; t.1[[4]]; t.2[1][[5]] |",
	},
	"Stan's diagnostic file": {
		files: map[string]string{
			"a.csv": stanComments + "lp__,energy__,a,b,p_a,p_b,g_a,g_b\n1,2,3,4,5,6,7,8\n",
		},
		want: "diagnostic file",
	},
	"a model with p_ and g_ of its own": {
		files: map[string]string{"a.csv": stanComments + "lp__,a,b,p_a,g_a\n1,2,3,4,5\n"},
		want:  "g_a[[5]]",
	},
	"joined Stan files, each with its warm-up": {
		files: map[string]string{
			"a.csv": strings.Repeat(stanComments+
				"lp__,a\n1,9\n# Adaptation terminated\n1,2\n1,3\n#  Elapsed Time: 1\n", 2),
		},
		want: "a[[2 3] [2 3]]",
	},
	"Cobaya's own columns": {
		files: map[string]string{"a.1.txt": cobayaHeader + "2 3.5 7 1.5 1.5 4 4\n"},
		want: "chi2z[[7 7]] | Weights: weight. " +
			"Sampler statistics: minuslogpost, minuslogprior, minuslogprior__0, chi2, chi2__like.",
	},
	"Cobaya's temperature": {
		files: map[string]string{
			"a.1.txt": cobayaHeader + "2 1.75 7 1.5 1.5 4 4\n1 -0.25 8 1.5 1.5 -4 -4\n",
		},
		want: "temperature 2,",
	},
	"GetDist's temperature": {
		files: map[string]string{
			"a_1.txt":          "1 2.5 3.5\n",
			"a.paramnames":     "x\n",
			"a.properties.ini": "temperature = 3\n",
		},
		want: "temperature 3,",
	},
	"a GetDist root that ends in a number": {
		files: map[string]string{
			"s_2018.txt":        "1 2.5 3.5\n",
			"s_2018.paramnames": "x* 10^{9} x\n",
			"s.paramnames":      "y\n",
		},
		want: "x[[3.5]]",
	},
	"a GetDist root in place of its files": {
		files: map[string]string{
			"s_1.txt":      "1 2.5 3.5\n",
			"s_2.txt":      "2 2.5 4.5\n",
			"s_post_1.txt": "",
			"s.paramnames": "\xb5\n",
		},
		path: "s",
		want: "µ[[3.5] [4.5 4.5]]",
	},
	"MontePython's labels": {
		files: map[string]string{
			"d_9__1.txt":      montePythonChain,
			"d_9_.paramnames": "a \t 10^{+2}a \nb \t 10~b \n",
		},
		want: "a[[300 400 400]]; b[[20 30 30]]",
	},
	"MontePython's log.param, which has the scale exactly": {
		files: map[string]string{
			"d_9__1.txt":      montePythonChain,
			"d_9_.paramnames": "100a \t 10^{-1}100a \nb \t b \n",
			"log.param":       montePythonLog,
		},
		want: "100a[[1.5 2 2]]; b[[2 3 3]]",
	},
	"MontePython's log.param alone": {
		files: map[string]string{"d_9__1.txt": montePythonChain, "log.param": montePythonLog},
		want:  "100a[[1.5 2 2]]; b[[2 3 3]]",
	},
	"JAGS's chain 0 beside the others": {
		files: map[string]string{
			"CODAchain0.txt": "1 8.5\n2 9.5\n",
			"CODAindex0.txt": "pD 1 2\n",
			"CODAchain1.txt": "1 2.5\n2 3.5\n",
			"CODAindex.txt":  "mu 1 2\n",
		},
		want: "mu[[2.5 3.5]] | CODAchain0.txt is left out",
	},
	"JAGS's chain 0 alone": {
		files: map[string]string{
			"CODAchain0.txt": "1 8.5\n2 9.5\n",
			"CODAindex0.txt": "pD 1 2\n",
			"CODAindex.txt":  "mu 1 2\n",
		},
		path: "CODAchain0.txt",
		want: "pD[[8.5 9.5]]",
	},
	"ArviZ's groups": {
		files: map[string]string{
			"a.csv": `,chain,draw,"('posterior', 'energy')","('posterior', 's[0]', ""it's"")",` +
				`"('sample_stats', 'energy')",` +
				`"('log_likelihood', 'y[0]', 0)","('log_likelihood', 'y[1]', 1)"` + "\n" +
				"0,0,0,1.5,2.5,9,9,9\n1,0,1,3.5,4.5,9,9,9\n2,0,2,,,,9,9\n",
		},
		want: "energy[[1.5 3.5]]; s[0][[2.5 4.5]] | Chains: chain. Counters: column 1, draw. " +
			"Sampler statistics: sample_stats.energy. " +
			"Skipped, as not the posterior's draws: log_likelihood.y[*].",
	},
	"ArviZ's labels without indices": {
		files: map[string]string{
			"a.csv": `chain,draw,"('s', 'no,rth')","('m', np.int64(0), 'a')"` + "\n0,0,1.5,2.5\n",
		},
		want: "s[no,rth][[1.5]]; m[0,a][[2.5]]",
	},
	"MrBayes's partitions": {
		files: map[string]string{
			"a.p": "[ID: 1]\nGen\tLnL\tTL{all}\tr(A<->C){1,2}\tm{3}\n0\t1.5\t2\t3\t4\n",
		},
		variables: "r(A<->C){1,2},TL",
		want:      "r(A<->C){1,2}[[3]]; TL{all}[[2]] |",
	},
	"joined MrBayes files": {
		files: map[string]string{
			"a.p": strings.Repeat("[ID: 1]\nGen\tLnL\n0\t1.5\n10\t2.5\n20\t3.5\n30\t4.5\n", 2),
		},
		want: "LnL[[2.5 3.5 4.5] [2.5 3.5 4.5]] | " +
			"Counters: Gen. A new chain begins wherever Gen starts again.|",
	},
	"MCMCtree, whose first step is short": {
		files: map[string]string{
			"mcmc.txt": "Gen\tt_n8\tlnL\n1\t1.5\t0\n10\t2.5\t0\n20\t3.5\t0\n30\t4.5\t0\n",
		},
		want: "t_n8[[1.5 2.5 3.5 4.5]]; lnL[[0 0 0 0]] | Counters: Gen.|",
	},
	"BPP": {
		files: map[string]string{"mcmc.txt": "Gen\ttheta:1:A\n2\t1.5\n4\t2.5\n6\t3.5\n8\t4.5\n"},
		want:  "theta:1:A[[1.5 2.5 3.5 4.5]]",
	},
	"mixwell's own, whatever the variables are called": {
		files: map[string]string{
			"a.csv": ".chain,.iteration,iter,seed,divergent,lp__,accept_stat__\n" +
				"1,1,1,5,0,0,1\n1,2,2,5,1,0,1\n",
		},
		want: "iter[[1 2]]; seed[[5 5]]; divergent[[0 1]]; lp__[[0 0]]",
	},
}

// load reads the case's files from the current folder, and returns the text to look for want in.
func (c dialectCase) load() string {
	paths := slices.Sorted(maps.Keys(c.files))
	if c.path != "" {
		paths = []string{c.path}
	}
	var options chainfile.Options
	if c.variables != "" {
		options.Variables = []string{c.variables}
	}
	set, err := loadFiles(options, paths...)
	if err != nil {
		return err.Error()
	}
	return drawsOf(set) + " | " + strings.Join(set.Notes(), " ") + "|"
}

func TestDialects(t *testing.T) {
	for name, c := range dialectCases {
		t.Run(name, func(t *testing.T) {
			enterFolderWith(t, c.files)
			if got := c.load(); !strings.Contains(got, c.want) {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}
