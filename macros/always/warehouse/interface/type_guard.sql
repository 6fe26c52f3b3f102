{# What the type guard asks of a warehouse. #}

{# The columns of the running node's query in brackets, as above. None if the query cannot run by itself. #}
{% macro default__hindsight_describe_query(query) %}
    {% set probe = make_temp_relation(this, '__hindsight') %}
    {% do hindsight._execute('create temporary table ' ~ probe ~ ' as select * from ' ~ query ~ ' as probe limit 0') %}
    {% set columns = hindsight._warehouse('list_columns')([probe]) %}
    {% do hindsight._execute('drop table ' ~ probe) %}
    {{ return(columns) }}
{% endmacro %}

{# How the guard can read the rows that dbt says are in `staged`: "staged", "query" (the model's own), or "none". #}
{% macro default__hindsight_source_of_incoming_rows(staged) %}
    {{ return('staged') }}
{% endmacro %}

{# How the guard sees a node that dbt builds without staging its rows: "query" or "none". None if dbt stages them. #}
{% macro default__hindsight_unstaged_coverage(node) %}
    {{ return(none) }}
{% endmacro %}

{#
    A type that is no array or struct, from its lower-case `word` and the numbers in its brackets. None makes it a
    family of its own. Otherwise `family`, with what the family needs:
      exact: scale (none if unbounded), low and high (whole-number bounds)     float: bits of mantissa
      text, bytes: length, is_enum, is_padded     timestamp, time: precision, takes_dates, and zone,
      which is none, instant or offset
#}
{% macro default__hindsight_parse_scalar_type(word, sizes) %}
    {% set integer_bits = {'tinyint': 8, 'smallint': 16, 'integer': 32, 'bigint': 64} %}
    {% set size = sizes[0] if sizes else none %}
    {% if word in integer_bits %}
        {% set limit = 2 ** (integer_bits[word] - 1) %}
        {{ return({'family': 'exact', 'scale': 0, 'low': -limit, 'high': limit - 1}) }}
    {% elif word in ['numeric', 'decimal'] and sizes %}
        {{ return(hindsight._decimal_type(size, sizes[1] if sizes | length > 1 else 0)) }}
    {% elif word in ['numeric', 'decimal'] %}
        {{ return({'family': 'exact', 'scale': none}) }}
    {% elif word in ['real', 'double', 'double precision'] %}
        {{ return({'family': 'float', 'bits': 24 if word == 'real' else 53}) }}
    {% elif word in ['text', 'varchar', 'character varying', 'character'] %}
        {{ return({'family': 'text', 'length': size, 'is_padded': word == 'character'}) }}
    {% elif word == 'binary' %}
        {{ return({'family': 'bytes', 'length': size}) }}
    {% elif word.startswith('time') %}
        {{ return({
            'family': 'timestamp' if word.startswith('timestamp') else 'time',
            'zone': 'instant' if 'with time zone' in word else 'none',
            'precision': 6 if size is none else size,
            'takes_dates': true,
        }) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}

{% macro _decimal_type(precision, scale) %}
    {# dbt 2.0's integers stop at 128 bits; floats keep the order of powers of ten. #}
    {% set digits = precision - scale %}
    {% set high = 10 ** digits - 1 if digits in range(39) else 10.0 ** ([digits, 300] | min) %}
    {{ return({'family': 'exact', 'scale': scale, 'digits': digits, 'low': -high, 'high': high}) }}
{% endmacro %}

{# False if an insert refuses the `incoming` type for a `stored` column, whatever the values. #}
{% macro default__hindsight_is_assignable(incoming, stored) %}
    {{ return(true) }}
{% endmacro %}

{#
    SQL that is true for a value that does not survive the trip into the `stored` type and back. The types can be of
    any two families. The SQL must never raise an error itself.
    Common SQL has no cast that cannot fail. So the bounds come first, and between unlike types no value fits.
#}
{% macro default__hindsight_scalar_misfit(value, incoming, stored) %}
    {% if not hindsight._are_alike(incoming, stored) %}
        {{ return(value ~ ' is not null') }}
    {% elif stored.family in ['text', 'bytes'] %}
        {{ return('length(' ~ value ~ ') ' ~ ('!= ' if stored.is_padded else '> ') ~ stored.length) }}
    {% elif stored.family == 'exact' and stored.scale is not none %}
        {% set is_rounded = value ~ ' != round(' ~ value ~ ', ' ~ stored.scale ~ ')' %}
        {{ return(is_rounded ~ ' or not (' ~ hindsight._in_range(value, stored) ~ ')') }}
    {% endif %}
    {{ return('cast(cast(' ~ value ~ ' as ' ~ stored.name ~ ') as ' ~ incoming.name ~ ') != ' ~ value) }}
{% endmacro %}

{% macro _are_alike(incoming, stored) %}
    {% for families in [['exact', 'float'], ['date', 'timestamp'], ['time'], ['text'], ['bytes']] %}
        {% if incoming.family in families and stored.family in families %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{% macro _in_range(value, stored) %}
    {% if 'digits' not in stored %}
        {{ return(value ~ ' between ' ~ stored.low ~ ' and ' ~ stored.high) }}
    {% endif %}

    {# The scale can exceed the precision: the largest numeric(2, 4) is 0.0099. #}
    {% set whole = '9' * stored.digits if stored.digits > 0 else '0' %}
    {% set leading_zeros = [-stored.digits, 0] | max %}
    {% set fraction = '0' * leading_zeros ~ '9' * ([stored.scale - leading_zeros, 0] | max) %}
    {% set largest = whole ~ '.' ~ fraction if fraction else whole %}
    {{ return(value ~ ' between -' ~ largest ~ ' and ' ~ largest) }}
{% endmacro %}

{# The same for an array. `condition` is true for an `element` that does not fit. #}
{% macro default__hindsight_array_misfit(value, stored, element, condition) %}
    {{ return('exists (select 1 from unnest(' ~ value ~ ') as ' ~ element ~ ' where ' ~ condition ~ ')') }}
{% endmacro %}

{# The same for a struct. `conditions` has, for each incoming field, the SQL that finds its misfits. #}
{% macro default__hindsight_struct_misfit(value, stored, conditions) %}
    {{ return('(' ~ conditions.values() | join(' or ') ~ ')') }}
{% endmacro %}

{% macro _shared_fields_misfit(stored, conditions) %}
    {% set shared = [] %}
    {% for name in conditions if name in stored.fields %}
        {% do shared.append(conditions[name]) %}
    {% endfor %}
    {{ return('(' ~ shared | join(' or ') ~ ')' if shared else 'false') }}
{% endmacro %}

{# SQL for a model that turns `value` into the type with this catalog name, as a person would write it. #}
{% macro default__hindsight_cast_to_write(value, type) %}
    {{ return('cast(' ~ value ~ ' as ' ~ hindsight._show_type(type) ~ ')') }}
{% endmacro %}

{#
    None, unless dbt writes the running model with a plain merge. Then a list of the conditions that the merge needs
    besides the model's key and predicates.
#}
{% macro default__hindsight_merge_conditions() %}
    {{ return([] if config.get('incremental_strategy') == 'merge' else none) }}
{% endmacro %}

{# What dbt's alter_column_type drops with these columns, as a list of texts such as "view analytics.orders". #}
{% macro default__hindsight_dropped_by_retyping(table, column_names) %}
    {{ return([]) }}
{% endmacro %}

{#
    Raising an error rolls a backup back, and committing first would also commit the model's pre-hooks. So this sets
    the rows aside where a rollback cannot reach, and rolls the model's transaction back. It returns the `query` that
    yields them, `is_capped` if it applied `cap` (an order by and limit), and the statements to run `afterwards`.
    Without transactions there is nothing to roll back.
#}
{% macro default__hindsight_carry_across_rollback(rows, columns, cap) %}
    {{ return({'query': 'select * from ' ~ rows, 'is_capped': false, 'afterwards': []}) }}
{% endmacro %}

{# Makes the table's schema, while other threads may be doing the same. Returns nothing. #}
{% macro default__hindsight_create_private_schema(table) %}
    {% do hindsight._warehouse('try_execute')(hindsight._begin_ddl(table, true) | join(';\n')) %}
{% endmacro %}

{# SQL that makes a table from a query, with a comment that _list_tables shows. `comment` is a literal. #}
{% macro default__hindsight_create_commented_table(table, query, comment) %}
    {{ return('create table ' ~ table ~ ' as ' ~ query ~ ';\ncomment on table ' ~ table ~ ' is ' ~ comment) }}
{% endmacro %}

{# Drops the relation in which dbt staged the node's rows, if an error would leave it behind. Returns nothing. #}
{% macro default__hindsight_drop_staging(relation) %}
{% endmacro %}
