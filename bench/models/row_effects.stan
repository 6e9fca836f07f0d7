data {
  int N, K;
  matrix[N, K] X;
  array[N] int<lower=0> y;
}
parameters {
  real a;
  vector[K] b;
  real<lower=0> sigma;
  vector[N] effect;
}
model {
  a ~ normal(0, 10);
  b ~ normal(0, 5);
  sigma ~ std_normal();
  effect ~ normal(0, sigma);
  y ~ poisson_log_glm(X, a + effect, b);
}
