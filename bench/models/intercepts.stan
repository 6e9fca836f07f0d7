data {
  int N, K, J;
  matrix[N, K] X;
  array[N] int<lower=1, upper=J> group;
  vector[N] y;
}
parameters {
  real mu;
  vector[K] b;
  real<lower=0> tau, sigma;
  vector[J] z;
}
model {
  mu ~ normal(0, 10);
  b ~ normal(0, 10);
  tau ~ std_normal();
  sigma ~ std_normal();
  z ~ std_normal();
  vector[J] a = mu + tau * z;
  y ~ normal_id_glm(X, a[group], b, sigma);
}
