{# Prints the duplicates of a key side by side, and what is known of all of them. Returns their count. #}
{% macro _show_duplicates(test, recipe, options) %}
    {% set key = hindsight._unique_key(test.package, test.name, test.arguments) %}
    {% set columns = hindsight._table_columns_to_read(test, options) %}
    {% if recipe.get('skips_nulls') %}
        {% set filter = ' where ' ~ key[0] ~ ' is not null' %}
    {% else %}
        {% set filter = modules.re.findall('(?s)' ~ hindsight._table_placeholder() ~ '(.*)group by', recipe.sql)[0] %}
    {% endif %}
    {% set sql = hindsight._duplicates_sql(test.arguments.model ~ filter, key, columns, [options.limit, 2] | max) %}
    {% set sample = hindsight._sample(test.ctes ~ sql) %}

    {% set lines = ['No value of ' ~ key | join(', ') ~ ' is repeated now.'] %}
    {% if sample.count %}
        {% set lines = hindsight._duplicates_verdict(sample, key, columns, options) %}
        {% do lines.extend(hindsight._upstream_duplicates(test)) %}
    {% endif %}
    {% do hindsight._print_sample(lines | join('\n'), sample) %}
    {{ return(sample.count) }}
{% endmacro %}


{#
    One scan gives the first duplicates, and facts about all: their `count`, the `repeated` values of the key,
    how many of those have `identical` rows, and how many differ in each column.
#}
{% macro _duplicates_sql(rows, key, columns, limit) %}
    {% set key_names = [] %}
    {% set partitions = [] %}
    {% for expression in key %}
        {% do key_names.append('hindsight_key_' ~ loop.index) %}
        {% do partitions.append(hindsight._warehouse('partition_key')(key_names[-1])) %}
    {% endfor %}
    {% set per_key = 'over (partition by ' ~ partitions | join(', ') ~ ')' %}
    {% set names = hindsight._quoted_list(columns) %}

    select
        {{ names }},
        count(*) over () as hindsight_count,
        sum(hindsight_is_first) over () as hindsight_repeated,
        sum(case when 0 {% for _ in columns %}+ hindsight_differs_{{ loop.index }} {% endfor %}= 0
            then hindsight_is_first else 0 end) over () as hindsight_identical
        {%- for _ in columns %},
        max(hindsight_differs_{{ loop.index }}) over () as hindsight_any_differs_{{ loop.index }}
        {%- endfor %}
    from (
        select
            counted.*,
            case when row_number() over (partition by {{ partitions | join(', ') }} order by hindsight_copies) = 1
                then 1 else 0 end as hindsight_is_first
            {%- for column in columns %},
            case when {{ hindsight._warehouse('varies')(hindsight._quote(column), per_key) }} then 1 else 0 end
                as hindsight_differs_{{ loop.index }}
            {%- endfor %}
        from (
            select keyed.*, count(*) {{ per_key }} as hindsight_copies
            from (
                select
                    {{ names }}
                    {%- for expression in key %}, {{ expression }} as {{ key_names[loop.index0] }}{% endfor %}
                from {{ rows }}
            ) as keyed
        ) as counted
        where hindsight_copies > 1
    ) as compared
    order by {{ partitions | join(', ') }}
    limit {{ limit }}
{% endmacro %}


{# The rows cannot tell a join that fans out from a wrong key, so the reasons are offered, not chosen. #}
{% macro _duplicates_verdict(sample, key, columns, options) %}
    {% set repeated = sample.facts.repeated | int %}
    {% set identical = sample.facts.identical | int %}
    {% set copies = hindsight._count_text(sample.count, 'row') %}
    {% set lines = [copies ~ ' share ' ~ hindsight._count_text(repeated, 'value') ~ ' of ' ~ key | join(', ') ~ '.'] %}

    {% set differing = [] %}
    {% for column in columns %}
        {% if sample.facts['any_differs_' ~ loop.index] %}
            {% do differing.append(column) %}
        {% endif %}
    {% endfor %}

    {% set sameness = 'are identical. Possible reasons: the source repeats rows, a load ran twice,'
        ~ ' or a join matches several rows.' %}
    {% if not hindsight._reads_all_columns(options) %}
        {% set sameness = 'are alike in the columns that were read. To compare the others, add "columns: all".' %}
    {% endif %}
    {% set difference = 'differ in ' ~ differing | join(', ') ~ '. Possible reasons: a join matches several rows,'
        ~ ' the source keeps several versions of a row, or the key does not identify a row.' %}

    {% for count, verdict in [(identical, sameness), (repeated - identical, difference)] if count %}
        {% set some_rows = 'For ' ~ hindsight._count_text(count, 'value') ~ ' the rows ' %}
        {% do lines.append(('The rows ' if count == repeated else some_rows) ~ verdict) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}


{# A line for each test for duplicates upstream whose latest result found some. #}
{% macro _upstream_duplicates(test) %}
    {% set tested = test.inputs[hindsight._tested_id(test.node)].node %}
    {% set candidates = hindsight._uniqueness_tests(hindsight._upstream_ids(tested)) if tested.depends_on else [] %}
    {% set results = hindsight._recent_results(candidates | map(attribute='unique_id') | list) %}

    {% set lines = [] %}
    {% for candidate in candidates if hindsight._found_failures(results.get(candidate.unique_id)) %}
        {% set result = results[candidate.unique_id] %}
        {% do lines.append(
            'Upstream, ' ~ hindsight._short_name(candidate.tested_id) ~ ' repeats ' ~ candidate.key | join(', ') ~ ': '
            ~ candidate.name ~ (' warned' if result.status == 'warn' else ' failed') ~ ' at '
            ~ hindsight._minute_text(result.executed_at) ~ '. Check that first.'
        ) %}
    {% endfor %}
    {{ return(lines) }}
{% endmacro %}
