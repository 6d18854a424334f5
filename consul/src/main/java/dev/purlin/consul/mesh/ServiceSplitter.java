package dev.purlin.consul.mesh;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Inline;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Required;
import dev.purlin.kit.annotation.Rewritten;
import java.math.BigDecimal;
import java.util.List;

@Doc("Divides the requests for a service among subsets or other services.")
@ImportId({TypedEntry.IMPORT_ID, TypedEntry.IMPORT_ID_ELSEWHERE})
record ServiceSplitter(
        @Inline TypedEntry.Heading heading,

        @Doc("The shares, whose weights total 100.") @Required @Rewritten
        List<Split> splits)
        implements TypedEntry, Checked {

    record Split(
            @Doc("The percentage of requests; Consul rounds it to hundredths.") @Range(min = 0, max = 100)
            double weight,

            @Doc("The service that gets them.") String service,
            @Inline Forwarding forwarding) {}

    /** Consul rounds each weight, as a 32-bit float, before it adds them up. */
    static long hundredths(double weight) {
        return Math.round((float) weight * 100f);
    }

    @Override
    public void check(Problems problems) {
        long hundredths =
                splits.stream().mapToLong(split -> hundredths(split.weight())).sum();
        if (hundredths != 100 * 100) {
            problems.add(
                    "splits",
                    "must have weights that total 100, not "
                            + BigDecimal.valueOf(hundredths, 2)
                                    .stripTrailingZeros()
                                    .toPlainString());
        }
    }
}
