package model

import (
	"regexp"
	"strings"

	"mixwell/sampler/syntax"
)

// foreignNames says how the functions and distributions of other languages are written here.
var foreignNames = map[string]string{
	"ln":                 "log(x)",
	"log1m":              "log(1 - x)",
	"pow":                "a^b",
	"square":             "x^2",
	"ifelse":             "if(c, a, b)",
	"sigmoid":            "inv_logit(x)",
	"plogis":             "inv_logit(x)",
	"pnorm":              "Phi(z)",
	"factorial":          "gamma(n + 1)",
	"log_sum_exp":        "logsumexp(a, b)",
	"cumulative_sum":     "cumsum(x)",
	"c":                  "[a, b]",
	"append_row":         "[a, b]",
	"cbind":              "columns(x1, x2)",
	"append_col":         "columns(x1, x2)",
	"dot_product":        "sum(a * b)",
	"dnorm":              dnormAdvice,
	"std_normal":         "normal(0, 1)",
	"half_normal":        "normal(0, sd), for a parameter that is declared > 0",
	"half_cauchy":        "cauchy(0, scale), for a parameter that is declared > 0",
	"double_exponential": "laplace(location, scale)",
	"neg_binomial_2":     "neg_binomial(mean, dispersion)",
	"neg_binomial_2_log": "neg_binomial(exp(eta), dispersion)",
	"multinomial":        "logp += counts * log(p)",
	"categorical_logit":  "categorical(exp(eta))",
}

const dnormAdvice = "normal(mean, sd) after ~, or exp(normal_lpdf(x, mean, sd)) in a formula; " +
	"in BUGS the second argument is 1/sd^2"

// beyondTheLanguage matches the names of things that a model cannot have, with what to call them.
var beyondTheLanguage = []struct {
	pattern *regexp.Regexp
	what    string
}{
	{
		regexp.MustCompile(`^d?(multi_|mv)(norm|stu)|wish|lkj|cholesky|^(cov|corr)_m`),
		"covariance matrices",
	},
	{regexp.MustCompile(`(^|_)ode(_|$|int)`), "differential equations"},
	{regexp.MustCompile(`^gp_|^cov_exp`), "Gaussian processes"},
}

// adviceOnForeign says what to do about a name from another language. It is empty for any other.
func adviceOnForeign(name string) string {
	name = strings.ToLower(name)
	if own := foreignNames[name]; own != "" {
		return "write " + own
	}
	for _, beyond := range beyondTheLanguage {
		if beyond.pattern.MatchString(name) {
			return "models here have no " + beyond.what + ": " + syntax.Elsewhere
		}
	}
	return ""
}
