package dev.purlin.kit.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CaseFormat;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * How the provider that this one replaces is known to programs and to Terraform.
 *
 * @param languages the schema's settings for each language, which decide an SDK's import paths
 * @param csharpNames by class, the name of its property that C# cannot give the class's own name
 * @param filled matches the further {@code Type.property} that the published TypeScript SDK never leaves undefined
 * @param terraform the provider's name there
 * @param terraformName of a resource or function, by its token
 * @param terraformProperties the names that are not the property's in snake case
 * @param indexesBlocks whether, for this token, Terraform holds a single block in a list
 */
public record Lineage(
        JsonNode languages,
        Map<String, String> csharpNames,
        String filled,
        String terraform,
        UnaryOperator<String> terraformName,
        Map<String, String> terraformProperties,
        Predicate<String> indexesBlocks) {

    /** A token's last part in snake case, without a function's "get". */
    public static String words(String token) {
        return CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, token.replaceFirst(".*:(get)?", ""));
    }
}
