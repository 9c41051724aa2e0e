package treeid.contention.sweep;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.QRDecomposition;
import treeid.support.Estimate;

/**
 * Finds the least point of a sampled curve by a cubic fit. The points of one batch share their random numbers, so their
 * errors are not independent; the interval comes from a jackknife over independent batches instead.
 */
final class CurveFit {
    static final int LEAST_POINTS = 5;
    private static final int STEPS = 2000;

    private CurveFit() {}

    /** {@code batches[b][i]} is batch b's value at {@code xs[i]}; the xs rise. */
    static Estimate least(double[] xs, double[][] batches) {
        int count = batches.length;
        double[] leftOut = new double[count];
        Arrays.setAll(leftOut, omitted -> leastWithout(omitted, xs, batches));
        double mean = Arrays.stream(leftOut).average().orElseThrow();
        double variance =
                Arrays.stream(leftOut).map(x -> (x - mean) * (x - mean)).sum() * (count - 1) / count;
        return Estimate.of(leastWithout(-1, xs, batches), Math.sqrt(variance), count);
    }

    private static double leastWithout(int omitted, double[] xs, double[][] batches) {
        double[] sums = new double[xs.length];
        for (int batch = 0; batch < batches.length; batch++) {
            for (int i = 0; batch != omitted && i < xs.length; i++) sums[i] += batches[batch][i];
        }
        // A tail probability spans orders of magnitude, and is smooth only as a logarithm.
        boolean positive = Arrays.stream(sums).allMatch(sum -> sum > 0);
        double[] ys = positive ? Arrays.stream(sums).map(StrictMath::log).toArray() : sums;
        double[][] powers = Arrays.stream(xs)
                .map(x -> x - xs[0])
                .mapToObj(x -> new double[] {1, x, x * x, x * x * x})
                .toArray(double[][]::new);
        DecompositionSolver cubic = new QRDecomposition(new Array2DRowRealMatrix(powers)).getSolver();
        PolynomialFunction curve =
                new PolynomialFunction(cubic.solve(new ArrayRealVector(ys)).toArray());
        double span = xs[xs.length - 1] - xs[0];
        Stream<Double> places = IntStream.rangeClosed(0, STEPS).mapToObj(step -> span * step / STEPS);
        return xs[0] + places.min(Comparator.comparingDouble(curve::value)).orElseThrow();
    }
}
