{#
    The state of each node's latest deadline. Its concern is "late" until the data is there, and then "was_late".
    Each day's deadline is news of its own, so a miss since the last call goes before a later day that was met.
#}
{% macro _deadline_states(history, moment) %}
    {# A deadline that holds on one day of the week is still found. #}
    {% set start = hindsight._hours_before(moment.time, 8 * 24) %}
    {% set days = hindsight._deadline_days_since(history, start, moment.time, moment.known) %}
    {% set last_call = hindsight._seconds_of(hindsight._time_text(moment.memory.called_at or moment.start)) %}
    {% set sql %}
        select * from (
            select
                *,
                min(ready_second) over (partition by unique_id order by day_number desc) as there_second,
                row_number() over (partition by unique_id order by
                    case
                        when not is_due or is_met is null then 2
                        when not is_met and due_second > {{ last_call }} then 0
                        else 1
                    end,
                    day_number desc
                ) as recency
            from ({{ days }}) as days
        ) as numbered_days
        where recency = 1 and is_due and is_met is not null
    {% endset %}

    {% set states = [] %}
    {% for day in (hindsight._query(hindsight._warehouse('large_query')(sql)) if days else []) %}
        {% do states.append({
            'unique_id': 'deadline.' ~ day.unique_id,
            'resource_type': 'deadline',
            'name': day.name,
            'owner': day.owner,
            'tags': day.tags,
            'status': 'success' if day.is_met else 'late',
            'concern': none if day.is_met else 'was_late' if day.there_second else 'late',
            'recorded_at': hindsight._format_seconds(day.due_second | int, '%Y-%m-%d %H:%M:%S'),
            'message': hindsight._deadline_text(day),
        }) %}
    {% endfor %}
    {{ return(states) }}
{% endmacro %}


{% macro _deadline_text(day) %}
    {% set time = '%02d:%02d' | format(day.due_by | int // 3600, day.due_by | int // 60 % 60) %}
    {% set date = hindsight._format_seconds(day.day_number | int * 86400, '%a %d %b') | replace(' 0', ' ') %}
    {% set due = 'Due by ' ~ time ~ ' ' ~ day.time_zone ~ ' on ' ~ date %}
    {% if day.is_met %}
        {{ return(due ~ ', and ready in time.') }}
    {% endif %}

    {% set delay = hindsight._duration_text(day.there_second - day.due_second) if day.there_second else none %}
    {% set failed = modules.re.sub('\\.[0-9a-f]{10}$', '', hindsight._short_name(day.failed_id or '')) %}
    {{ return(
        due ~ (', and ready ' ~ delay ~ ' late.' if delay else ', and not ready yet.')
        ~ (' ' ~ hindsight._one_line(failed, 150) ~ ' failed.' if failed else '')
    ) }}
{% endmacro %}
