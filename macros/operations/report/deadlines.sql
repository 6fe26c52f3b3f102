{# One row for each node with a deadline, with its latest rule. report/deadlines.js reads `packed`. #}
{% macro _deadlines_section(period) %}
    {% set days = hindsight._deadline_days_since(period.history, period.start_time, hindsight._clock()) %}
    {% if not days %}
        {{ return({'columns': [], 'rows': []}) }}
    {% endif %}

    {% set start = hindsight._seconds_of(period.start_time) %}
    {% set first_day = start // 86400 %}
    {% set fields = [] %}
    {% for number in ['day_number - ' ~ first_day, 'due_by', 'due_second - ' ~ start, 'ready_second - due_second'] %}
        {% set whole = 'cast(' ~ number ~ ' as ' ~ hindsight._column_types().integer ~ ')' %}
        {% do fields.append('coalesce(' ~ hindsight._number_as_text(whole) ~ ", '')") %}
    {% endfor %}
    {% for unique_id in ['failed_id', 'case when not is_met then last_member_id end'] %}
        {% do fields.append('coalesce(' ~ hindsight._node_key(unique_id) ~ ", '')") %}
    {% endfor %}
    {% set sql %}
        select
            {{ hindsight._node_key('unique_id') }} as id,
            {% for column in ['name', 'owner', 'tags', 'time_zone', 'due_by'] -%}
            max(case when recency = 1 then {{ column }} end) as {{ column }},
            {% endfor -%}
            {{ hindsight._functions().listagg(fields | join(" || ',' || "), "';'") }} as packed,
            count(*) over () as total,
            row_number() over (order by count(case when not is_met then 1 end) desc, unique_id) as place
        from (
            select *, row_number() over (partition by unique_id order by day_number desc) as recency
            from ({{ days }}) as days
            where is_due and is_met is not null
        ) as judged_days
        group by unique_id
        order by place
    {% endset %}
    {{ return(hindsight._report_section(sql)) }}
{% endmacro %}
