declare module "jstat" {
  const jStat: {
    studentt: { inv(probability: number, degrees: number): number };
    chisquare: { cdf(x: number, degrees: number): number };
    normal: { inv(probability: number, mean: number, sd: number): number };
  };
  export default jStat;
}
