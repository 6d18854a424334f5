package dev.purlin.kit.rpc;

import static dev.purlin.kit.value.Value.Special.NULL;

import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import dev.purlin.kit.value.Signatures;
import dev.purlin.kit.value.Value;
import java.util.LinkedHashMap;

/** Property values to and from protobuf. */
public final class Structs {
    private Structs() {}

    public static Value toValue(Struct struct) {
        var fields = new LinkedHashMap<String, Value>();
        struct.getFieldsMap().forEach((key, field) -> fields.put(key, toValue(field)));
        return Signatures.decodeTop(new Value.Obj(fields));
    }

    private static Value toValue(com.google.protobuf.Value value) {
        return switch (value.getKindCase()) {
            case BOOL_VALUE -> new Value.Bool(value.getBoolValue());
            case NUMBER_VALUE -> new Value.Num(value.getNumberValue());
            case STRING_VALUE -> Signatures.decodeTop(new Value.Str(value.getStringValue()));
            case STRUCT_VALUE -> toValue(value.getStructValue());
            case LIST_VALUE ->
                new Value.Arr(value.getListValue().getValuesList().stream()
                        .map(Structs::toValue)
                        .toList());
            default -> NULL;
        };
    }

    public static Struct of(Value object) {
        Struct.Builder struct = Struct.newBuilder();
        object.fields().forEach((key, field) -> struct.putFields(key, toProto(field)));
        return struct.build();
    }

    private static com.google.protobuf.Value toProto(Value given) {
        Value value = Signatures.encodeTop(given);
        com.google.protobuf.Value.Builder proto = com.google.protobuf.Value.newBuilder();
        if (value instanceof Value.Str text) {
            proto.setStringValue(text.value());
        } else if (value instanceof Value.Num number) {
            proto.setNumberValue(number.value());
        } else if (value instanceof Value.Bool bool) {
            proto.setBoolValue(bool.value());
        } else if (value instanceof Value.Obj) {
            proto.setStructValue(of(value));
        } else if (value instanceof Value.Arr) {
            proto.setListValue(ListValue.newBuilder()
                    .addAllValues(value.items().stream().map(Structs::toProto).toList()));
        } else {
            proto.setNullValue(NullValue.NULL_VALUE);
        }
        return proto.build();
    }
}
