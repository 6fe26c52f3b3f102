{# Spark and Databricks, for operations/warehouse/interface.sql. #}

{# Each run adds a file. Only Delta Lake answers the first query, and only Iceberg the second. #}
{% macro spark__hindsight_statements_to_compact(table) %}
    {% set name = hindsight._text_literal(table | string) %}
    {% for query, statement in [
        ('describe detail ' ~ table, 'optimize ' ~ table),
        ('select count(*) as numfiles from ' ~ table ~ '.files', 'call system.rewrite_data_files(' ~ name ~ ')'),
    ] %}
        {% for row in hindsight._catch_failure(hindsight._query, [query]).result or [] %}
            {{ return([statement] if row.numfiles >= 200 else []) }}
        {% endfor %}
    {% endfor %}
    {{ return([]) }}
{% endmacro %}

{% macro spark__hindsight_instant_as_utc(expression) -%}
    (timestamp_ntz '1970-01-01' + (unix_micros(cast({{ expression }} as timestamp)) * 0.000001) * interval 1 second)
{%- endmacro %}

{% macro spark__hindsight_local_time_as_utc(expression, zone) -%}
    convert_timezone({{ hindsight._text_literal(zone) }}, 'UTC', cast({{ expression }} as timestamp_ntz))
{%- endmacro %}

{# A map cannot be sorted. #}
{% macro spark__hindsight_partition_key(expression) %}
    {{ return(hindsight._warehouse('any_as_text')(expression)) }}
{% endmacro %}

{# The trip through bytes drops a collation. Equal maps can hold their entries in any order. #}
{% macro spark__hindsight_as_exact_text(value, type) %}
    {% if type.family == 'text' %}
        {{ return('cast(cast(' ~ value ~ ' as binary) as string)') }}
    {% elif type.family == 'bytes' %}
        {{ return('hex(' ~ value ~ ')') }}
    {% elif type.family == 'boolean' or type.family.startswith('interval') %}
        {{ return(hindsight._warehouse('any_as_text')(value)) }}
    {% elif type.family not in ['array', 'struct', 'map', 'variant'] or 'map<' in type.name[1:] %}
        {{ return(none) }}
    {% endif %}
    {% set ordered = 'map_from_entries(sort_array(map_entries(' ~ value ~ ')))' if type.family == 'map' else value %}
    {{ return('to_json(' ~ ordered ~ ', ' ~ hindsight._spark_exact_json() ~ ')') }}
{% endmacro %}

{# The hash of several values would skip nulls, so that a value could move to the next column unseen. #}
{% macro spark__hindsight_fingerprint(values) %}
    {% set row = 'struct(' ~ values | map(attribute='comparable') | join(', ') ~ ')' %}
    {% set row_hash = 'xxhash64(to_json(' ~ row ~ ', ' ~ hindsight._spark_exact_json() ~ '))' %}
    {{ return('cast(sum(cast(' ~ row_hash ~ ' as decimal(38, 0))) as string)') }}
{% endmacro %}

{# The options with which to_json keeps microseconds. #}
{% macro _spark_exact_json() -%}
    map('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')
{%- endmacro %}
