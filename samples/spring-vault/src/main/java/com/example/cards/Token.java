package com.example.cards;

/** {@code receipt} is a signed JWT, which redeems the token. */
public record Token(String id, String lastDigits, String receipt) {}
