package com.example.cards;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.time.YearMonth;

public record Card(
    @Pattern(regexp = "\\d{13,19}") String number,
    @NotNull YearMonth expiry,
    @NotBlank String holder) {}
