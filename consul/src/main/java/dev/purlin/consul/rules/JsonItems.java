package dev.purlin.consul.rules;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads rules that are written in JSON. Consul takes a comma at the end, and a list of objects for their contents. */
final class JsonItems {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Item.DEEPEST)
                    .build())
            .build();

    private JsonItems() {}

    static List<Item> of(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            parser.nextToken();
            return members(parser);
        } catch (JsonProcessingException e) {
            // The parser's own words quote the text.
            throw new Item.Unreadable(
                    e.getLocation() == null ? 1 : e.getLocation().getLineNr(), "this is not valid JSON");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Item> members(JsonParser parser) throws IOException {
        var items = new ArrayList<Item>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            int line = parser.currentTokenLocation().getLineNr();
            List<String> keys = List.of(parser.currentName());
            parser.nextToken();
            addValue(parser, line, keys, items);
        }
        return items;
    }

    private static void addValue(JsonParser parser, int line, List<String> keys, List<Item> items) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                addValue(parser, line, keys, items);
            }
        } else if (token == JsonToken.START_OBJECT) {
            items.add(new Item(line, keys, Optional.empty(), Optional.of(members(parser))));
        } else {
            Optional<String> text = token == JsonToken.VALUE_NULL
                    ? Optional.of("")
                    : Optional.of(parser.getText()).filter(unused -> token == JsonToken.VALUE_STRING);
            items.add(new Item(line, keys, text, Optional.empty()));
        }
    }
}
