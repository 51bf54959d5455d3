create table if not exists card (token varchar(64) primary key, merchant varchar(32), sealed varbinary(1024));
