data {
  int N, K;
  matrix[N, K] X;
  vector<lower=0>[N] t;
  array[N] int<lower=0, upper=1> died;
}
transformed data {
  int D = sum(died);
  array[N] int order = sort_indices_desc(died);
  matrix[D, K] X_died = X[order[:D]];
  matrix[N - D, K] X_censored = X[order[D + 1:]];
  vector[D] t_died = t[order[:D]];
  vector[N - D] t_censored = t[order[D + 1:]];
}
parameters {
  real a;
  vector[K] b;
  real<lower=0> shape;
}
model {
  a ~ normal(0, 5);
  b ~ normal(0, 2.5);
  shape ~ gamma(2, 1);
  t_died ~ weibull(shape, exp(a + X_died * b));
  target += weibull_lccdf(t_censored | shape, exp(a + X_censored * b));
}
