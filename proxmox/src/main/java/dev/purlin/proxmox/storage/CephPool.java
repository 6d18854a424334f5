package dev.purlin.proxmox.storage;

import dev.purlin.kit.Checked;
import dev.purlin.kit.Problems;
import dev.purlin.kit.annotation.As;
import dev.purlin.kit.annotation.AutoName;
import dev.purlin.kit.annotation.Computed;
import dev.purlin.kit.annotation.CreateOnly;
import dev.purlin.kit.annotation.Default;
import dev.purlin.kit.annotation.Doc;
import dev.purlin.kit.annotation.Exact;
import dev.purlin.kit.annotation.ImportId;
import dev.purlin.kit.annotation.Kept;
import dev.purlin.kit.annotation.Key;
import dev.purlin.kit.annotation.OneOf;
import dev.purlin.kit.annotation.Present;
import dev.purlin.kit.annotation.Range;
import dev.purlin.kit.annotation.Replaces;
import dev.purlin.kit.format.Format;
import dev.purlin.proxmox.client.Param;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

@Doc("A pool of the cluster's own Ceph. Deleting it destroys its data.")
@ImportId("<nodeName>/<name>")
@Present
record CephPool(
        @Doc("The node to ask. The pool belongs to the whole cluster.") @Param(Param.BY_HAND)
        String nodeName,

        @Doc("The pool's name.") @Key @Replaces @AutoName String name,

        @Doc("What uses the pool.") @Computed @OneOf({"rbd", "cephfs", "rgw"})
        Optional<String> application,

        @Doc("How many copies of each object there are.") @Computed @Range(min = 1, max = 7)
        Optional<Integer> size,

        @Doc("How many copies must be reachable for I/O.") @Computed @Range(min = 1, max = 7) @Param("min_size")
        Optional<Integer> minSize,

        @Doc("The rule that places the copies.") @Computed @Param("crush_rule")
        Optional<String> crushRule,

        @Doc("Whether Ceph adjusts the number of placement groups.")
        @Computed
        @OneOf({"on", "off", "warn"})
        @Param("pg_autoscale_mode")
        Optional<String> pgAutoscaleMode,

        @Doc("The number of placement groups.") @Computed @Range(min = 1, max = 32_768) @Param("pg_num")
        Optional<Integer> pgNum,

        @Doc("The fewest placement groups that the autoscaler may choose.")
        @Computed
        @Range(min = 0, max = 32_768)
        @Param(value = "pg_num_min", absent = "0")
        Optional<Integer> pgNumMin,

        @Doc("The size that the autoscaler should expect, such as `500G`.")
        @As(CephPool.Size.class)
        @Param(value = "target_size", absent = "0")
        Optional<String> targetSize,

        @Doc("The share of the cluster that the autoscaler should expect.")
        @Param(value = "target_size_ratio", absent = "0")
        Optional<Double> targetSizeRatio,

        @Doc("Makes an erasure-coded pair of pools, as in `k=4,m=2`.") @CreateOnly @Param
        Optional<String> erasureCoding,

        @Doc("Also defines a storage of the same name; the default with `erasureCoding`.")
        @Kept
        @Exact
        @Param("add_storages")
        Optional<Boolean> addStorages,

        @Doc("Deletes the pool even if it holds disk images.") @Kept @Default("false")
        boolean forceDestroy,

        @Doc("Deletes the pool's storages with it.") @Kept @Default("false")
        boolean removeStorages,

        @Doc("Deletes the erasure code profile with the pool.") @Kept @Default("true")
        boolean removeEcprofile)
        implements Checked {

    @Override
    public void check(Problems problems) {
        if (!name.matches("[^:/\\s]+")) {
            problems.add("name", "must hold no colon, slash or space");
        }
        if (size.isPresent() && minSize.orElse(0) > size.get()) {
            problems.add("minSize", "must not be greater than size", "size");
        }
    }

    /** Ceph reports it in bytes. */
    public static final class Size implements Format {
        @Override
        public String canonical(String text) {
            Matcher size = Pattern.compile("(\\d+(?:\\.\\d+)?)([KMGT]?)").matcher(text);
            if (!size.matches()) {
                throw new IllegalArgumentException("must be a number of bytes, or one with K, M, G or T");
            }
            int power = size.group(2).isEmpty() ? 0 : "KMGT".indexOf(size.group(2)) + 1;
            BigInteger bytes = new BigDecimal(size.group(1))
                    .multiply(BigDecimal.valueOf(1024).pow(power))
                    .toBigInteger();
            return bytes.signum() == 0 ? "" : bytes.toString();
        }
    }
}
