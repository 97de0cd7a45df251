-- Fills a shop's tables. The parameter @orders sets their size.
drop table if exists customers;
drop table if exists orders;
create table customers(id integer primary key, name text, region integer);
create table orders(id integer primary key, customer integer, item integer, cents integer, day text);

insert into customers
select value, printf('customer %x', value * 2654435761 % 1000003), value * value % 37
from generate_series(0, @orders / 8);

with recursive draws(id, draw) as (
    values (1, @orders)
    union all
    select id + 1, draw * 48271 % 2147483647 from draws where id < @orders
)
insert into orders
select id, draw % (@orders / 8), draw / 7 % 500, draw / 11 % 20000, date(2458000 + draw % 700)
from draws;

create index orders_by_customer on orders(customer, day);
