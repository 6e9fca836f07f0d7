data {
  int N, K;
  matrix[N, K] X;
  array[N] int<lower=0> y;
}
parameters {
  real a;
  vector[K] b;
  real<lower=0> phi;
}
model {
  a ~ normal(0, 5);
  b ~ normal(0, 2.5);
  phi ~ exponential(0.2);
  y ~ neg_binomial_2_log_glm(X, a, b, phi);
}
