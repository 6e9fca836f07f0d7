data {
  int N;
  vector[N] kid_score;
  vector[N] mom_iq;
}
parameters {
  real a;
  real b;
  real<lower=0> sigma;
}
model {
  sigma ~ cauchy(0, 2.5);
  kid_score ~ normal(a + b * mom_iq, sigma);
}
