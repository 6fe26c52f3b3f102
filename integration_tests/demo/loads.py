"""The shop's raw data, loaded afresh each day, and the days on which it goes wrong."""

from datetime import date

from duckdb import DuckDBPyConnection

DAYS = 30
TRIAGE_DAY = 8
DRIFT_DAY = 17
HALF_LOAD_DAY = 23
LATE_DAY = 26

MISHAPS = [
    # The order export overlaps the one before.
    (range(6, 9), "insert into raw.orders select * from raw.orders order by id desc limit 4"),
    # The payment provider renames a column, and takes it back.
    ([TRIAGE_DAY], "alter table raw.payments rename method to payment_method"),
    # The shop starts to put orders on hold, which is only worth a warning.
    (range(12, 16), "update raw.orders set status = 'on_hold' where id % 50 = 0"),
    # Converted currencies arrive with four decimals.
    ([DRIFT_DAY], "alter table raw.payments alter amount type decimal(12, 4) using amount * if(id % 8 = 0, 1.0837, 1)"),
    # Now and then a payment arrives before its order.
    ([10, 20, 22, 25, 27], "delete from raw.orders where id = (select max(id) from raw.orders)"),
    # One of the day's two export files is lost. What did arrive is valid, so every ordinary test passes.
    *(
        (range(HALF_LOAD_DAY, DAYS), f"delete from {table} where (id - 1) // 40 = {HALF_LOAD_DAY} and id % 2 = 1")
        for table in ["raw.orders", "raw.payments"]
    ),
    # A new sign-up form makes the e-mail address optional. Nobody has mended that yet.
    (range(DAYS - 3, DAYS), "update raw.customers set email = null where id > 190"),
]


def load(connection: DuckDBPyConnection, day: int, today: date) -> None:
    connection.execute(
        f"""
        create schema if not exists raw;
        create or replace table raw.customers as
            select id, 'customer' || id || '@example.com' as email, ['DE', 'FR', 'NL', 'SE'][id % 4 + 1] as country
            from range(1, 201) as ids (id);
        create or replace table raw.orders as
            select
                id,
                id * 37 % 200 + 1 as customer_id,
                date '{today}' - ({day} - (id - 1) // 40)::integer as ordered_on,
                if(id % 17 = 0, 'returned', if(id % 3 = 0, 'placed', 'shipped')) as status
            from range(1, {40 * (day + 1) + 1}) as ids (id);
        create or replace table raw.payments as
            select id, id as order_id, if(id % 5 = 0, 'invoice', 'card') as method,
                (id * 7919 % 12000 / 100 + 5)::decimal(10, 2) as amount
            from raw.orders;
        """
    )
    for days, mishap in MISHAPS:
        if day in days:
            connection.execute(mishap)
